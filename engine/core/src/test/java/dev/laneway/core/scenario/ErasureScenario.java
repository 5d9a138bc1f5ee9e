package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.Answer;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.Records;
import dev.laneway.core.api.Task;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Erases sessions and senders. The store's module runs it, since only a store on disk can keep what it has deleted. */
public abstract class ErasureScenario extends Scenario {
    private static final String SECRET = "quokka";
    private final PushingChannel pushing = new PushingChannel(time);

    protected ErasureScenario(Supplier<? extends Store> opener) {
        super(opener);
        channel = pushing;
    }

    protected abstract boolean isStoredAnywhere(String word) throws IOException;

    /** On a thread of the test's clock, since it waits for runs and sends. */
    private CompletableFuture<Records.Erased> begin(Supplier<Records.Erased> erasure) {
        CompletableFuture<Records.Erased> erased =
                CompletableFuture.supplyAsync(erasure, work -> time.startVirtual("An operator", work));
        time.settle();
        return erased;
    }

    private Records.Erased erase(Supplier<Records.Erased> erasure) {
        return assertThat(begin(erasure)).succeedsWithin(Duration.ofMinutes(1)).actual();
    }

    private static Attachment file(String word) {
        return Attachment.of("notes.txt", "text/plain", word.getBytes(UTF_8));
    }

    private List<String> history(String session) {
        return laneway.records().export(session, 0, 100, 1 << 20).stream()
                .map(HistoryItem::text)
                .toList();
    }

    @Test
    void nothingOfASessionIsInAnyFileAfterwardsAndOthersKeepEverything() throws Exception {
        start(
                "{ messages: { queue: { mode: 'followup', debounceMs: 0, cap: 1 } }, agents: { defaults: { maxConcurrent: 9 } },"
                        + " cron: { jobs: [{ id: 'job', every: '1d', prompt: 'p', deliverTo: 'chat:user' }] } }");
        sendAs("bob", "wombat");
        run().answer();
        send(SECRET + "-earlier");
        run().answer();
        send("/new", (SECRET + "-long ").repeat(500));
        channel.nextSends(new SendResult.Refused("blocked"), new SendResult.RetryAfter(Duration.ofHours(1), "later"));
        run().act(turn -> {
            turn.state().put("k", SECRET + "-value");
            turn.state().append(SECRET + "-log");
            turn.reply().append(SECRET + "-undelivered");
            turn.reply().send();
            turn.reply().append(SECRET + "-pending");
            turn.reply().sendFile(file(SECRET + "-sent"));
            turn.reply().append(SECRET + "-partial");
            turn.subagents().spawn(SECRET + "-child");
        });
        agent.of(SECRET + "-child").act(turn -> turn.subagents().spawn(SECRET + "-grandchild"));
        send(SECRET + "-folded");
        receive(direct("user", SECRET + "-waiting").attachment(file(SECRET + "-attached")));
        pushing.extras.put(SECRET + "-unparsed", message -> {
            throw new IllegalStateException("bad");
        });
        pushing.hold(SECRET + "-held");
        pushing.put("user", SECRET + "-unparsed", SECRET + "-held", SECRET + "-behind");
        laneway.cron().run("job");
        agent.of("p").end(RunResult.answer("a post"));
        for (String part : List.of(
                "earlier",
                "long",
                "value",
                "log",
                "undelivered",
                "sent",
                "grandchild",
                "attached",
                "unparsed",
                "behind")) {
            assertThat(isStoredAnywhere(SECRET + "-" + part)).as(part).isTrue();
        }

        Records.Erased erased = erase(() -> laneway.records().erase(SESSION));

        assertThat(isStoredAnywhere(SECRET)).isFalse();
        assertThat(erased.sessions()).hasSize(3).contains(SESSION);
        assertThat(erased.remaining()).isEmpty();
        assertThat(erased.warnings()).isEmpty();
        assertThat(agent.live()).isEmpty();
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
        assertThat(laneway.session(SESSION)).isEmpty();
        assertThat(laneway.inbox().list(9)).isEmpty();
        assertThat(laneway.tasks().list(9)).extracting(Task::name).containsExactly("job");
        assertThat(history("agent:main:chat:default:direct:bob")).containsExactly("wombat", "re: wombat");

        crash(Duration.ofHours(2));
        send("again");
        assertThat(run().turn.prompt()).isEqualTo("again");
        assertThat(run().turn.state().newestFirst()).isEmpty();
        run().answer();
        assertThat(replies()).endsWith("re: again").noneMatch(reply -> reply.contains("pending"));
        assertThat(isStoredAnywhere(SECRET)).isFalse();
    }

    @Test
    void aSenderLeavesAGroupWithTheAgentsRepliesAndMemoryAndTheOthersGoOn() throws Exception {
        queue("debounceMs: 0");
        sendAs("ana", SECRET + "-direct");
        run().answer();
        sendInGroup("ana", SECRET + "-group");
        run().act(turn -> turn.state().append(turn.prompt()));
        run().answer();
        sendInGroup("bob", "what did she say?");
        run().end(RunResult.answer("She said " + SECRET));
        sendInGroup("bob", "running");
        sendInGroup("ana", SECRET + "-steer");
        run().take();
        sendInGroup("bob", "/followup waiting");

        Records.Erased erased = erase(() -> laneway.records().eraseSender("chat", "ana"));

        assertThat(isStoredAnywhere(SECRET)).isFalse();
        assertThat(erased.remaining()).containsExactly(GROUP_SESSION);
        assertThat(laneway.sessions("", 9)).extracting(SessionView::key).containsExactly(GROUP_SESSION);
        assertThat(state("running")).isEqualTo(MessageState.CANCELLED);
        assertThat(run()).hasToString("waiting");
        assertThat(run().turn.state().newestFirst()).isEmpty();
        assertThat(laneway.history(GROUP_SESSION, 9))
                .extracting(HistoryItem::text)
                .containsExactly("what did she say?", "running", "waiting");
        assertThat(laneway.records().traces("chat", "ana", 9)).isEmpty();
    }

    @Test
    void aRunThatIgnoresTheAbortStoresNothingAndAMessageThatComesMeanwhileIsKept() throws Exception {
        agent.deaf = true;
        start();
        send(SECRET);
        HeldRun deaf = run();

        CompletableFuture<Records.Erased> erased = begin(() -> laneway.records().erase(SESSION));
        deaf.act(turn -> {
            turn.state().append(SECRET);
            turn.state().commit();
        });
        send("meanwhile");
        pass(Duration.ofSeconds(12));

        assertThat(erased)
                .succeedsWithin(Duration.ofMinutes(1))
                .extracting(Records.Erased::remaining)
                .isEqualTo(List.of(SESSION));
        deaf.answer();
        assertThat(history(SESSION)).containsExactly("meanwhile");
        assertThat(isStoredAnywhere(SECRET)).isFalse();
    }

    @Test
    void aSendThatFailsDuringTheErasureDoesNotPutItsReplyBack() throws Exception {
        start();
        CompletableFuture<SendResult> platform = new CompletableFuture<>();
        channel.script.add(platform::get);
        send(SECRET);
        run().answer();

        CompletableFuture<Records.Erased> erased = begin(() -> laneway.records().erase(SESSION));
        platform.complete(new SendResult.Refused("blocked"));

        assertThat(erased).succeedsWithin(Duration.ofMinutes(1));
        time.settle();
        assertThat(isStoredAnywhere(SECRET)).isFalse();
    }

    @Test
    void anErasureThatFailsSaysSoAndTheNextFinishesIt() throws Exception {
        start();
        send(SECRET);
        run().answer();
        store.failCalls("purge", 1);

        assertThatThrownBy(() -> laneway.records().erase(SESSION)).hasMessageContaining("Delete it again");
        assertThat(isStoredAnywhere(SECRET)).isTrue();

        assertThat(laneway.records().erase(SESSION).sessions()).isEmpty();
        assertThat(isStoredAnywhere(SECRET)).isFalse();
    }

    @Test
    void aKeyOrSenderThatMatchesNothingHasTheStoreLeftAlone() {
        start();
        send(SECRET);
        run().answer();
        erase(() -> laneway.records().erase(SESSION));
        store.failCalls("purge", 2);

        assertThat(laneway.records().erase("mistyped").sessions()).isEmpty();
        assertThat(laneway.records().eraseSender("chat", "mistyped").sessions()).isEmpty();
    }

    @Test
    void aGroupsIdInPlaceOfASendersCostsNobodyAWaitingEvent() throws Exception {
        start();
        pushing.hold("first");
        pushing.put("room", "first", "second");

        erase(() -> laneway.records().eraseSender("chat", "room"));

        assertThat(laneway.inbox().list(9)).hasSize(2);
    }

    @Test
    void aSenderWithNothingButAnUnparsedEventIsErasedAlsoAcrossACrash() throws Exception {
        start();
        pushing.extras.put(SECRET, message -> {
            throw new IllegalStateException("bad");
        });
        pushing.put("user", SECRET);
        time.advance(Duration.ofHours(1));
        store.failCalls("purge", 1);
        assertThatThrownBy(() -> laneway.records().eraseSender("chat", "user")).hasMessageContaining("Delete it again");
        assertThat(laneway.inbox().list(9)).isEmpty();
        crash();
        store.failCalls("purge", 1);
        assertThatThrownBy(() -> laneway.records().eraseSender("chat", "user")).hasMessageContaining("Delete it again");

        laneway.records().eraseSender("chat", "user");

        assertThat(isStoredAnywhere(SECRET)).isFalse();
    }

    @Test
    void aRepeatOfAnErasedMessageIsNotRunAgain() {
        start();
        Submission message = Submission.to("s", SECRET).id("1").build();
        laneway.send(message);
        run().answer();
        erase(() -> laneway.records().erase("s"));

        assertThat(laneway.ask(message))
                .succeedsWithin(Duration.ofMinutes(1))
                .extracting(Answer::outcome)
                .isEqualTo(MessageState.CANCELLED);
        assertThat(turns()).hasSize(1);
    }

    @Test
    void aSessionThatWaitsOutsideMemoryIsCountedNoMore() {
        limitMemory(1);
        start("{ agents: { defaults: { maxConcurrent: 1 } } }");
        IntStream.range(0, 70).forEach(n -> laneway.send("s" + n, "m"));

        erase(() -> laneway.records().erase("s68"));
        while (run().isLive()) {
            run().answer();
        }

        assertThat(turns()).hasSize(69);
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
    }
}
