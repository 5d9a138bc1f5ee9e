package dev.laneway.store.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Lookup;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.core.store.StoredSession;
import dev.laneway.core.store.TraceStep;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the engine relies on, with a test for each numbered rule of {@link Store}. A failure that only one kind of store
 * can be made to have, such as a full disk, belongs in that store's subclass.
 */
public abstract class StoreContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<Change> VALUE = List.of(new Change.PutValue("x", "k", "v"));

    protected Store store;

    /** Opens a store that is empty at the start of each test, and later the same one again. */
    protected abstract Store open();

    @BeforeEach
    void fill() throws IOException {
        store = open();
        write("f1", 0, -1);
        write("f2");
        commit(Samples.everything());
    }

    /** Commits for shard zero, under a new epoch. */
    protected void commit(List<Change> changes) {
        Epoch epoch = store.claim(0, "test");
        store.commit(epoch, epoch.lastCommit() + 1, changes);
    }

    protected static void assertRefused(Kind kind, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    /** Fails if the work waits for what the calling thread holds. */
    protected static void meanwhile(Runnable work) {
        assertThat(CompletableFuture.runAsync(work, Thread::startVirtualThread)).succeedsWithin(PATIENCE);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void store1_everythingComesBackAsItWasAfterReopeningAndAfterARepeatedCommit() {
        commit(Samples.everything());
        reopen();
        assertThat(store.lookUp(Set.of("s"), Set.of()).sessions().get("s").open())
                .containsExactly(Samples.RUNNING, Samples.FOLDED);
        assertThat(store.openRuns()).containsExactly(new RunRecord("s", Samples.RUN, "c1", true, 2, 1, 7));
        assertThat(store.session("s")).contains(Samples.SESSION);
        assertThat(store.session("t").orElseThrow().override()).isEqualTo(QueueOverride.NONE);
        assertThat(store.repliesAbout("s", 1, "lead")).containsExactly(Samples.REPLY);
        assertThat(store.seen(Samples.AWKWARD)).hasValue(1);
        assertThat(file("f1")).containsExactly(0, -1);
        assertThat(file("f2")).isEmpty();
        assertThat(store.value("space", "k")).contains(Samples.AWKWARD);
        assertThat(store.log("space", 1, 10)).containsExactly(Samples.AWKWARD);
    }

    @Test
    void store1_aCommitThatFailsHalfwayLeavesNothing() {
        MessageText unreadable = MessageText.stored(5000, "", () -> {
            throw StoreException.gone(9);
        });
        Change bad = add(Samples.plain(9, "s").with(new Content(unreadable, List.of(), Details.NONE)));
        Epoch epoch = store.claim(1, "a");
        assertRefused(
                Kind.REJECTED,
                () -> store.commit(epoch, 1, List.of(VALUE.getFirst(), new Change.RemoveFile("f1"), bad)));
        assertThat(store.value("x", "k")).isEmpty();
        assertThat(file("f1")).hasSize(2);
        assertThat(store.renew(1, "a").lastCommit()).isZero();
    }

    @Test
    void store2_onlyTheNewestEpochOfAShardCommits() {
        Epoch other = store.claim(-1, "a");
        Epoch first = store.claim(7, "a");
        Epoch second = store.renew(7, "a");
        assertRefused(Kind.FENCED, () -> store.commit(first, 1, VALUE));
        Epoch third = store.claim(7, "b");
        reopen();
        assertRefused(Kind.FENCED, () -> store.commit(second, 1, VALUE));
        assertRefused(Kind.FENCED, () -> store.commit(second, 1, List.of()));
        assertRefused(Kind.FENCED, () -> store.renew(7, "a"));
        assertRefused(Kind.FENCED, () -> store.commit(new Epoch(8, 1, 0), 1, VALUE));
        assertThat(store.value("x", "k")).isEmpty();

        store.commit(other, 1, List.of());
        store.commit(third, 1, VALUE);
        assertThat(store.value("x", "k")).contains("v");
    }

    @Test
    void store3_aNewEpochNamesTheLastCommitAndNoneIsStoredTwice() {
        Epoch epoch = store.claim(1, "a");
        assertThat(epoch.lastCommit()).isZero();
        store.commit(epoch, 5, List.of());
        assertRefused(Kind.REJECTED, () -> store.commit(epoch, 5, VALUE));
        reopen();
        assertThat(store.renew(1, "a").lastCommit()).isEqualTo(5);
        assertThat(store.claim(1, "b").lastCommit()).isEqualTo(5);
        assertThat(store.value("x", "k")).isEmpty();
    }

    @Test
    void store3_aCommitThatRacesANewEpochIsNamedByItOrNeverStored() {
        for (int shard = 1; shard <= 20; shard++) {
            Epoch epoch = store.claim(shard, "a");
            String key = "race " + shard;
            CompletableFuture<Void> racing = CompletableFuture.runAsync(
                    () -> store.commit(epoch, 1, List.of(new Change.PutValue("x", key, "v"))),
                    Thread::startVirtualThread);
            boolean named = store.renew(shard, "a").lastCommit() == 1;
            assertThat(racing.handle((none, failure) -> failure == null))
                    .succeedsWithin(PATIENCE)
                    .isEqualTo(named);
            assertThat(store.value("x", key).isPresent()).isEqualTo(named);
        }
    }

    @Test
    void store4_noNumberIsReservedTwice() {
        assertThat(store.reserveNumbers(10)).isOne();
        assertThat(IntStream.range(0, 20)
                        .parallel()
                        .mapToLong(index -> store.reserveNumbers(10))
                        .sorted())
                .containsExactlyElementsOf(LongStream.rangeClosed(1, 20)
                        .map(index -> 10 * index + 1)
                        .boxed()
                        .toList());
        commit(List.of(new Change.RemoveSession("s")));
        reopen();
        assertThat(store.reserveNumbers(1)).isGreaterThan(210);
    }

    @Test
    void store5_aScanDelaysNeitherACommitNorAReadThatSeesIt() {
        List<Long> scanned = new ArrayList<>();
        store.scanOpen(open -> {
            scanned.add(open.number());
            String key = "seen " + open.number();
            meanwhile(() -> commit(List.of(new Change.MarkSeen(key, 1, 1))));
            meanwhile(
                    () -> assertThat(store.lookUp(Set.of(), Set.of(key)).seen()).containsKey(key));
        });
        assertThat(scanned).containsExactly(1L, 2L);
    }

    @Test
    void store5_theWritingOfAFileDelaysNoCommit() throws IOException {
        InputStream slow = new InputStream() {
            @Override
            public int read() {
                meanwhile(() -> commit(VALUE));
                return -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return read();
            }
        };
        assertThat(store.writeFile("slow", slow, 10)).isZero();
        assertThat(store.value("x", "k")).contains("v");
    }

    @Test
    void store6_onlyAFileThatACommitAddedOutlastsDiscardingAndReopening() throws IOException {
        for (String id : List.of("added", "discarded", "forgotten", "fenced")) {
            write(id, 1);
        }
        commit(List.of(new Change.AddFile("added")));
        assertRefused(Kind.FENCED, () -> store.commit(new Epoch(8, 1, 0), 1, List.of(new Change.AddFile("fenced"))));
        List.of("added", "discarded", "fenced", "unknown").forEach(store::discardFile);
        assertThat(store.openFile("discarded")).isEmpty();
        assertThat(store.openFile("fenced")).isEmpty();
        reopen();
        store.discardFile("added");
        assertThat(store.openFile("forgotten")).isEmpty();
        assertThat(file("added")).containsExactly(1);
    }

    @Test
    void store6_aFileOutlastsARefusedCommitForTheNextTry() throws IOException {
        write("again", 1);
        List<Change> add = List.of(new Change.AddFile("again"));
        assertRefused(Kind.FENCED, () -> store.commit(new Epoch(8, 1, 0), 1, add));
        commit(add);
        store.discardFile("again");
        assertThat(file("again")).containsExactly(1);
    }

    @Test
    void store6_nothingIsKeptOfAFileThatIsTooLargeOrBreaksOff() throws IOException {
        InputStream large = new ByteArrayInputStream(new byte[200_000]);
        assertThat(store.writeFile("large", large, 100_000)).isEqualTo(100_001);
        assertThat(large.available()).isEqualTo(99_999);
        assertThat(store.writeFile("exact", large, 99_999)).isEqualTo(99_999);
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        InputStream broken = new SequenceInputStream(new ByteArrayInputStream(new byte[10]), closed);
        assertThatThrownBy(() -> store.writeFile("broken", broken, 100)).isInstanceOf(IOException.class);
        assertThat(store.openFile("large")).isEmpty();
        assertThat(store.openFile("broken")).isEmpty();
        assertThat(file("exact")).hasSize(99_999);
    }

    @Test
    void aScanGivesWhatAShardCountsByRisingNumber() {
        commit(List.of(add(Samples.plain(5, "a")), add(Samples.plain(4, "z"))));
        List<OpenMessage> open = scan();
        assertThat(open).extracting(OpenMessage::number).containsExactly(1L, 2L, 4L, 5L);
        assertThat(open)
                .startsWith(
                        new OpenMessage(
                                1,
                                "s",
                                Samples.AWKWARD,
                                "ch",
                                List.of("cron", "a:b"),
                                "runtime",
                                Samples.AWKWARD.getBytes(UTF_8).length,
                                2),
                        new OpenMessage(2, "s", "", "app", List.of("main"), null, 0, 0));
    }

    @Test
    void aLookUpOfManyIdsGivesEachItsOwnNumber() {
        Map<String, Long> stored = new HashMap<>();
        Set<String> asked = new HashSet<>();
        for (long number = 1; number <= 50; number++) {
            asked.add("id " + number);
            if (number % 3 != 0) {
                stored.put("id " + number, number);
                commit(List.of(new Change.MarkSeen("id " + number, number, 1)));
            }
        }
        assertThat(store.lookUp(Set.of(), asked).seen()).isEqualTo(stored);
    }

    @Test
    void oneLookUpGivesSessionsAndIdsAndLeavesOutWhatIsNotThere() {
        Lookup found = store.lookUp(Set.of("s", "t", "none"), Set.of(Samples.AWKWARD, "none"));
        assertThat(found.seen()).containsExactly(Map.entry(Samples.AWKWARD, 1L));
        assertThat(found.sessions()).containsOnlyKeys("s", "t");
        assertThat(found.sessions().get("s").run()).isEqualTo(store.openRuns().getFirst());
        assertThat(found.sessions().get("t"))
                .isEqualTo(new StoredSession(store.session("t").orElseThrow(), List.of(), null));
        assertThat(store.sessionOf(2)).contains("s");
        assertThat(store.sessionOf(3)).isEmpty();

        RunRecord withoutMessages = new RunRecord("t", Samples.RUN, "c2", false, 1, 0, 0);
        commit(List.of(new Change.PutRun(withoutMessages)));
        assertThat(store.lookUp(Set.of("t"), Set.of()).sessions().get("t").run())
                .isEqualTo(withoutMessages);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 20_000})
    void aLongTextIsLeftInTheStoreAndComesBackWhole(int copies) {
        String text = Samples.AWKWARD.repeat(copies);
        Message message = Samples.plain(9, "t").with(Content.of(text));
        commit(List.of(add(message)));
        // The engine lets go of whichever copy it has, and then commits a message whose text is in the store.
        Supplier<String> reader = () -> store.message(9).orElseThrow().message().text();
        message.content().body().leaveToStore(reader);
        store.message(9).orElseThrow().message().content().body().leaveToStore(reader);
        commit(List.of(new Change.MoveMessage(
                new Entry(message, MessageProgress.in(Samples.RUN, MessageState.RUNNING, Via.TURN)))));

        Content left = store.lookUp(Set.of("t"), Set.of())
                .sessions()
                .get("t")
                .open()
                .getFirst()
                .message()
                .content();
        assertThat(left.body().inMemory()).isEqualTo(Excerpts.oneLine(text, 200));
        assertThat(left.text()).isEqualTo(text);
        assertThat(left.textBytes())
                .isEqualTo(text.getBytes(UTF_8).length)
                .isEqualTo(scan().getLast().textBytes());
        assertThat(store.history("t", 0, 1, 1).getFirst().text()).isEqualTo(text);

        for (String amended : List.of(text + text, "short")) {
            commit(List.of(new Change.AmendMessage(message, message.with(Content.of(amended)))));
            assertThat(reader.get()).isEqualTo(amended);
        }
    }

    @Test
    void aMessageKeepsItsDetailsAlsoWhenItIsAmended() {
        List<Details.Part> parts = List.of(new Details.Part(Samples.AWKWARD, 1, 2, 0), new Details.Part("b", 3, 3, 2));
        Details details = new Details(true, 5, Map.of("", "", Samples.AWKWARD, Samples.AWKWARD), null, parts);
        Message message = Samples.plain(9, "s").with(new Content(MessageText.of("text"), List.of(), details));
        commit(List.of(add(message)));
        assertThat(store.message(9).map(Entry::message)).contains(message);

        Message amended = message.with(new Content(MessageText.of("text"), List.of(), details.with(List.of())));
        commit(List.of(new Change.AmendMessage(message, amended)));
        assertThat(store.message(9).map(Entry::message)).contains(amended);
    }

    @Test
    void aReplyKeepsItsParts() {
        List<ReplyPart> parts = List.of(
                new ReplyPart.Text(""),
                new ReplyPart.Text(Samples.AWKWARD),
                new ReplyPart.File(new StoredFile("f1", Samples.AWKWARD, "", 2)),
                new ReplyPart.Question("q", Samples.AWKWARD, List.of("", Samples.AWKWARD)),
                new ReplyPart.Question("", "", List.of()));
        List<StoredReply> replies = IntStream.rangeClosed(0, parts.size())
                .mapToObj(count ->
                        new StoredReply(10 + count, "t", Utterance.Kind.ANSWER, "m", parts.subList(0, count), 1))
                .toList();
        commit(replies.stream().<Change>map(Change.AddReply::new).toList());
        assertThat(store.repliesAbout("t", 0, "m")).isEqualTo(replies);
    }

    @Test
    void anEndedMessageIsNoLongerOpenAndStaysInTheHistory() {
        Entry answered = Samples.RUNNING.with(
                Samples.RUNNING.progress().ended(MessageState.ANSWERED, Reason.Code.ANSWERED.because("done")));
        Message grown = Samples.FOLDED.message().with(Content.of("more"));
        commit(List.of(
                new Change.MoveMessage(answered),
                new Change.AmendMessage(Samples.FOLDED.message(), grown),
                new Change.RemoveRun("s"),
                new Change.RemoveFile("f1")));
        assertThat(store.lookUp(Set.of("s"), Set.of()).sessions().get("s").open())
                .extracting(Entry::message)
                .containsExactly(grown);
        assertThat(store.message(1)).contains(answered);
        assertThat(store.openRuns()).isEmpty();
        assertThat(store.openFile("f1")).isEmpty();
        assertThat(store.history("s", 1, 10, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(1L, 2L, 3L);
        assertThat(store.history("s", 1, 2, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(2L, 3L);
        assertThat(store.history("s", 3, 10, 1000)).containsExactly(new HistoryItem.Said(Samples.REPLY));
    }

    @Test
    void theHistoryEndsWithTheItemThatSpendsTheBudget() {
        int newest = Samples.REPLY.text().length();
        assertThat(store.history("s", 1, 10, newest))
                .extracting(HistoryItem::number)
                .containsExactly(3L);
        assertThat(store.history("s", 1, 10, newest + 1))
                .extracting(HistoryItem::number)
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void sessionsAreListedNewestFirstByALiteralPrefix() {
        assertThat(store.sessions("", 0, 10)).extracting(SessionRecord::key).containsExactly("t", "s");
        assertThat(store.sessions("s", 0, 10)).extracting(SessionRecord::key).containsExactly("s");
        assertThat(store.sessions("%", 0, 10)).isEmpty();
        commit(List.of(new Change.RemoveSession("s")));
        assertThat(scan()).isEmpty();
        assertThat(store.sessions("", 0, 10)).hasSize(1);
        assertThat(store.history("s", 0, 10, 1000)).isEmpty();
    }

    @Test
    void aScanOfSessionsNamesWhoLastWroteInEachAndStopsWhenTold() {
        Message later = Samples.from("ch:ana", 7, "s");
        commit(List.of(
                new Change.AddMessage(
                        new Entry(later, MessageProgress.QUEUED.ended(MessageState.CANCELLED, Reason.CANCELLED))),
                add(Samples.plain(8, "s")),
                add(Samples.plain(9, "t"))));
        SessionSummary onlyTheEngine = new SessionSummary("t", 20, Optional.empty());
        SessionSummary anas =
                new SessionSummary("s", 10, Optional.of(new SessionSummary.LastSender(7, "ch", later.sender())));
        assertThat(summaries("", 10)).containsExactly(onlyTheEngine, anas);
        assertThat(summaries("", 1)).containsExactly(onlyTheEngine);
        assertThat(summaries("s", 10)).containsExactly(anas);
        assertThat(summaries("%", 10)).isEmpty();

        commit(List.of(add(Samples.from("ch:ben", 10, "s"))));
        assertThat(summaries("s", 1).getFirst().lastSender())
                .map(SessionSummary.LastSender::message)
                .contains(10L);
    }

    @Test
    void aScanWithoutTasksKeepsOnlyThoseInWhichAPersonHasWritten() {
        List<Change> changes = new ArrayList<>();
        for (int task = 101; task <= 350; task++) {
            String key = SessionKey.ofTask(task).value();
            changes.add(new Change.PutSession(new SessionRecord(key, "c", 0, QueueOverride.NONE, task)));
            changes.add(add(Samples.plain(task, key)));
        }
        String written = SessionKey.ofTask(102).value();
        changes.add(add(Samples.from("ch:ana", 400, written)));
        commit(changes);

        assertThat(keysWithoutTasks("")).containsExactly(written, "t", "s");
        assertThat(keysWithoutTasks("agent:")).containsExactly(written);
        assertThat(summaries("", 1000)).hasSize(252);
    }

    @Test
    void oneSessionIsSummarizedByItsWholeKey() {
        commit(List.of(new Change.PutSession(new SessionRecord("s2", "c", 0, QueueOverride.NONE, 30))));
        commit(List.of(add(Samples.from("ch:ana", 7, "s"))));

        assertThat(store.summary("s")).contains(summaries("s", 10).getLast());
        assertThat(store.summary("s").flatMap(SessionSummary::lastSender))
                .map(SessionSummary.LastSender::message)
                .contains(7L);
        assertThat(store.summary("s2")).contains(new SessionSummary("s2", 30, Optional.empty()));
        assertThat(store.summary("")).isEmpty();
    }

    private List<String> keysWithoutTasks(String keyPrefix) {
        List<String> keys = new ArrayList<>();
        store.scanSessions(keyPrefix, false, summary -> keys.add(summary.key()));
        return keys;
    }

    private List<SessionSummary> summaries(String keyPrefix, int limit) {
        List<SessionSummary> seen = new ArrayList<>();
        store.scanSessions(keyPrefix, true, summary -> seen.add(summary) && seen.size() < limit);
        return seen;
    }

    @Test
    void theValuesOfOneSpaceAreCounted() {
        commit(List.of(new Change.PutValue("space", "k2", ""), new Change.PutValue("spaces", "k", "")));
        assertThat(store.countValues("space")).isEqualTo(2);
        assertThat(store.countValues("none")).isZero();
    }

    @Test
    void anIdThatAnotherShardHasAdmittedRejectsTheWholeCommit() {
        List<Change> again = List.of(VALUE.getFirst(), new Change.MarkSeen(Samples.AWKWARD, 2, 6));
        assertRefused(Kind.REJECTED, () -> store.commit(store.claim(1, "a"), 1, again));
        assertThat(store.seen(Samples.AWKWARD)).hasValue(1);
        assertThat(store.value("x", "k")).isEmpty();
    }

    @Test
    void oldIdsAreForgottenAGroupAtATime() {
        commit(List.of(new Change.MarkSeen("b", 2, 6), new Change.MarkSeen("c", 3, 99), new Change.ForgetSeen(50, 1)));
        assertThat(store.oldestSeen()).hasValue(6);
        commit(List.of(new Change.ForgetSeen(50, 10)));
        assertThat(store.oldestSeen()).hasValue(99);
    }

    @Test
    void aSpaceIsAnOrderedMapWithALog() {
        commit(List.of(
                new Change.PutValue("space", "k2", "old"),
                new Change.PutValue("space", "k2", "new"),
                new Change.PutValue("space", "l", "last"),
                new Change.PutValue("other", "k", "kept"),
                new Change.RemoveValue("space", "k"),
                new Change.AppendLog("space", 1, "b"),
                new Change.AppendLog("space", 2, "c")));
        assertThat(store.values("space", "k", 10)).containsExactly(Map.entry("k2", "new"));
        assertThat(store.lastValues("space", 10)).containsExactly("last", "new");
        assertThat(store.logSize("space")).isEqualTo(3);
        assertThat(store.log("space", 2, 1)).containsExactly("b");
        assertThat(store.value("other", "k")).contains("kept");
    }

    @Test
    void stepsComeBackInTheirOrderOnceEachAndOnlyTheLatestAreKept() {
        TraceStep started = new TraceStep(5, TraceStep.Kind.STARTED, "");
        TraceStep ended = new TraceStep(6, TraceStep.Kind.ENDED, Samples.AWKWARD);
        commit(List.of(new Change.AddStep(9, started), add(Samples.plain(9, "s")), new Change.AddStep(77, started)));
        commit(List.of(end(Samples.plain(9, "s")), new Change.AddStep(9, ended)));
        commit(List.of(new Change.AddStep(9, ended)));
        reopen();
        assertThat(store.steps(9)).containsExactly(started, ended);
        assertThat(store.steps(77)).isEmpty();

        List<TraceStep> many = LongStream.range(0, 400)
                .mapToObj(at -> new TraceStep(at, TraceStep.Kind.DELIVERED, "10"))
                .toList();
        commit(many.stream().<Change>map(step -> new Change.AddStep(9, step)).toList());

        assertThat(store.steps(9))
                .hasSizeLessThan(400)
                .endsWith(many.subList(400 - TraceStep.KEPT, 400).toArray(TraceStep[]::new));
    }

    @Test
    void aSendersMessagesAreFoundWhetherOpenOrEnded() {
        commit(List.of(add(Samples.from("ch:ana", 8, "t")), add(Samples.from("ch:ana", 9, "s"))));
        commit(List.of(add(Samples.from("ch:ana", 10, "s")), add(Samples.from("ch:bob", 11, "u"))));
        commit(List.of(end(Samples.plain(9, "s")), end(Samples.plain(11, "u"))));

        assertThat(store.messagesOf("ch:ana", 5)).containsExactly(10L, 9L, 8L);
        assertThat(store.messagesOf("ch:ana", 2)).containsExactly(10L, 9L);
        assertThat(store.sessionsOf("ch:ana")).containsExactlyInAnyOrder("s", "t");
        assertThat(store.sessionsOf("ch:bob")).containsExactly("u");
    }

    @Test
    void historyAndSessionsAreReadInPages() {
        commit(List.of(add(Samples.plain(9, "t"))));

        assertThat(store.history("s", 1, 3, 10, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(1L, 2L);
        assertThat(store.history("s", 3, 2, 10, 1000)).isEmpty();
        assertThat(store.historyAfter("s", 1, 10, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(2L, 3L);
        assertThat(store.historyAfter("s", 0, 10, 1))
                .extracting(HistoryItem::number)
                .containsExactly(1L);
        assertThat(store.historyAfter(null, 1, 3, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(2L, 3L, 9L);
        assertThat(store.sessions("", 1, 10)).containsExactly(Samples.SESSION);
    }

    @Test
    void anItemIsRemovedUnlessItIsOpen() {
        commit(List.of(end(Samples.FOLDED.message())));

        commit(List.of(new Change.RemoveItem(1), new Change.RemoveItem(2), new Change.RemoveItem(3)));

        assertThat(store.historyAfter("s", 0, 10, 1000))
                .extracting(HistoryItem::number)
                .containsExactly(1L);
    }

    @Test
    void anEndedConversationLosesItsLogsAndHasItsValuesMoved() {
        String space = Keys.conversationSpace("c1", "a:b");
        String other = Keys.conversationSpace("c12", "a:b");
        commit(List.of(
                new Change.PutValue(space, "k", "v"),
                new Change.AppendLog(space, 0, "x"),
                new Change.PutValue(other, "k", "v")));

        commit(List.of(new Change.EndConversation("c1")));

        assertThat(store.logSize(space)).isZero();
        assertThat(store.spaces("conversation")).containsExactly(other);
        assertThat(store.spaces(Keys.ended(""))).containsExactly(Keys.ended(space));
        assertThat(store.value(Keys.ended(space), "k")).contains("v");
    }

    @Test
    void store7_aPurgeKeepsAllThatWasNotRemovedAndCommitsGoOn() {
        store.purge();
        commit(VALUE);
        reopen();

        assertThat(store.message(1)).contains(Samples.RUNNING);
        assertThat(store.value("x", "k")).contains("v");
    }

    protected static Change end(Message message) {
        return new Change.MoveMessage(
                new Entry(message, MessageProgress.QUEUED.ended(MessageState.CANCELLED, Reason.CANCELLED)));
    }

    private void reopen() {
        store.close();
        store = open();
    }

    private static Change add(Message message) {
        return new Change.AddMessage(new Entry(message, MessageProgress.QUEUED));
    }

    private List<OpenMessage> scan() {
        List<OpenMessage> open = new ArrayList<>();
        store.scanOpen(open::add);
        return open;
    }

    private void write(String id, int... bytes) throws IOException {
        byte[] content = Bytes.toArray(Ints.asList(bytes));
        assertThat(store.writeFile(id, new ByteArrayInputStream(content), content.length))
                .isEqualTo(content.length);
    }

    private byte[] file(String id) {
        try (InputStream content = store.openFile(id).orElseThrow()) {
            return content.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
