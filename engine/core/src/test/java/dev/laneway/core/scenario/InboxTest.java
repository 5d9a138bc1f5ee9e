package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InboxTest extends Scenario {
    private final PushingChannel pushing = new PushingChannel(time);

    InboxTest() {
        channel = pushing;
    }

    private void put(String chat, String... texts) throws Exception {
        pushing.put(chat, texts);
        time.settle();
    }

    /** The texts that have become messages, in the order in which they were stored. */
    private List<String> admitted() {
        time.settle();
        return List.copyOf(store.commits).stream()
                .flatMap(List::stream)
                .flatMap(change -> change instanceof Change.AddMessage(Entry entry)
                        ? Stream.of(entry.message().text())
                        : Stream.empty())
                .toList();
    }

    private InboxAdmin.Counts counts() {
        time.settle();
        return laneway.inbox().counts().get("chat");
    }

    private void startWithRoomFor(int messages) {
        limitBacklog(messages, 1 << 20, 1 << 20);
        queue("mode: 'followup'");
    }

    private void attach(String text, Attachment.Content content) {
        pushing.extras.put(text, message -> message.attachment(Attachment.of("p.png", "image/png", content)));
    }

    @Test
    void aPutIsOneCommitAndNothingOfItStaysOnceItIsHandled() throws Exception {
        start();
        CountDownLatch gate = pushing.hold("a");
        store.commits.clear();
        put("user", "a", "b", "c");
        assertThat(store.commits).hasSize(1);
        gate.countDown();
        assertThat(admitted()).containsExactly("a", "b", "c");
        assertThat(store.contents.values("inbox", "", 9)).isEmpty();
        assertThat(store.contents.values("inbox-payloads", "", 9)).isEmpty();
    }

    @Test
    void putsThatComeTogetherShareACommit() throws Exception {
        start();
        pushing.hold("a");
        put("user", "a");
        store.commits.clear();
        Runnable release = store.hold("commit");
        for (int i = 0; i < 50; i++) {
            time.startVirtual(
                    "A platform",
                    () -> assertThatCode(() -> pushing.put("user", "b")).doesNotThrowAnyException());
        }
        time.settle();
        release.run();
        assertThat(counts().waiting()).isEqualTo(51);
        assertThat(store.commits).hasSizeBetween(1, 2);
    }

    @Test
    void aSlowChatHoldsUpNoOtherAndAtMost32NewChatsAreParsedAtOnce() throws Exception {
        start();
        CountDownLatch gate = pushing.hold("slow");
        put("ana", "slow", "after");
        put("ben", "quick");
        assertThat(admitted()).containsExactly("quick");
        for (int chat = 0; chat < 50; chat++) {
            pushing.put("chat" + chat, "slow");
        }
        put("ben", "known");
        assertThat(pushing.parsed).filteredOn("slow"::equals).hasSize(32);
        assertThat(admitted()).containsExactly("quick", "known");
        gate.countDown();
        assertThat(admitted()).hasSize(54).contains("after");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eventsOutlastACrashOrAStopAndKeepTheirOrder(boolean crash) throws Exception {
        start();
        pushing.hold("b");
        put("user", "a", "b", "c");
        pushing.extras.clear();
        if (crash) {
            crash();
        } else {
            restart();
        }
        assertThat(admitted()).containsExactly("a", "b", "c");
        assertThat(counts()).isEqualTo(new InboxAdmin.Counts(0, 0));
    }

    @Test
    void anEventWhoseRemovalWasNotStoredMakesNoSecondMessage() throws Exception {
        start();
        CountDownLatch gate = pushing.hold("a");
        put("user", "a");
        List<Change> asPut = store.commits.getLast();
        gate.countDown();
        time.settle();
        store.contents.commit(store.contents.claim(77, "a test"), 1, asPut);
        crash();
        assertThat(pushing.parsed).containsExactly("a", "a");
        assertThat(admitted()).containsExactly("a");
        assertThat(counts().waiting()).isZero();
    }

    @Test
    void aParseIsInterruptedBeforeTheStopAndRepeatedAfterTheNextStart() throws Exception {
        start();
        pushing.extras.put("a", message -> {
            try {
                new CountDownLatch(1).await();
            } finally {
                pushing.extras.clear();
                pushing.lifecycle.add("parse ended");
            }
        });
        put("user", "a");
        pushing.context.report(new Health.Disconnected("gone"));
        pass(1000);
        assertThat(pushing.lifecycle).containsExactly("start", "parse ended", "stop", "start");
        assertThat(admitted()).containsExactly("a");
    }

    @Test
    void aFullEngineIsWaitedForAndOnlyACommandPasses() throws Exception {
        startWithRoomFor(1);
        put("user", "a", "b", "c");
        pass(Duration.ofMinutes(3));
        assertThat(laneway.inbox().list(9))
                .hasSize(2)
                .first()
                .satisfies(first -> assertThat(first.problem()).isNotEmpty());
        pushing.extras.put("/new", message -> message.forwardedFrom("somebody"));
        put("user", "/new", "/stop");
        assertThat(state("a")).isEqualTo(MessageState.CANCELLED);
        for (int i = 0; i < 3; i++) {
            drain();
        }
        assertThat(admitted()).hasSize(5).startsWith("a", "/stop", "b", "c");
    }

    @Test
    void editsDeletionsAndFailedSendsComeThroughTheInbox() throws Exception {
        queue("mode: 'followup'");
        put("user", "a", "at 5", "never mind");
        InboundMessage edited = InboundMessage.direct("e2", "user", Sender.of("user"))
                .text("at 6")
                .build();
        pushing.others.put(
                "changes",
                List.of(
                        new ChannelEvent.Edited(edited),
                        new ChannelEvent.Deleted(Route.DEFAULT_ACCOUNT, "user", "e3")));
        put("user", "changes");
        drain();
        assertThat(turns()).containsExactly("a", "at 6");

        OutboundMessage sent = pushing.posted.getFirst();
        pushing.others.put(
                "failed", List.of(new ChannelEvent.SendFailed(sent.route(), sent.idempotencyKey(), "blocked")));
        put("user", "failed");
        assertThat(laneway.outbox().list(9)).singleElement().matches(OutboxItem::undelivered);
    }

    @Test
    void theAnswerToAQuestionPassesAndAPromptWithACommandDoesNot() throws Exception {
        startWithRoomFor(1);
        put("user", "a", "b", "/followup c", "/approve 7");
        assertThat(admitted()).containsExactly("a", "/approve 7");
    }

    @Test
    void aQuotedFileThatCannotBeFetchedHoldsNothingUpForGood() throws Exception {
        start();
        Attachment gone = Attachment.of("p.png", "image/png", () -> {
            throw DownloadException.gone("404");
        });
        pushing.extras.put(
                "this?", message -> message.quote(new InboundMessage.Quote("Ana", "look", null, List.of(gone))));
        put("user", "this?");
        pass(1000);
        assertThat(admitted()).singleElement().asString().contains("this?", "p.png");
    }

    @Test
    void aStopPassesASlowDownloadWhichStillArrives() throws Exception {
        start();
        Semaphore arrival = new Semaphore(0);
        attach("photo", () -> {
            arrival.acquireUninterruptibly();
            return new ByteArrayInputStream(new byte[] {1});
        });
        put("user", "photo", "b", "/stop");
        pass(1999);
        assertThat(admitted()).isEmpty();
        pass(30_000);
        assertThat(admitted()).containsExactly("/stop");
        arrival.release();
        assertThat(admitted()).containsExactly("/stop", "photo", "b");
        assertThat(status("photo").message().content().files()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fails", "throws", "hangs"})
    void aMessageGoesWithoutAFileThatCannotBeFetched(String how) throws Exception {
        start();
        attach("photo", () -> {
            if (how.equals("hangs")) {
                new Semaphore(0).acquireUninterruptibly();
            } else if (how.equals("throws")) {
                throw new IllegalStateException("a bug");
            }
            throw new IOException("404");
        });
        put("user", "photo", "b");
        pass(Duration.ofSeconds(how.equals("hangs") ? 301 : 45));
        assertThat(admitted())
                .hasSize(2)
                .endsWith("b")
                .first()
                .asString()
                .contains("p.png (files that cannot be downloaded)");
        assertThat(replies()).anyMatch(reply -> reply.contains("files that cannot be downloaded"));
    }

    @Test
    void onlySixteenMessagesHoldTheirFilesAtOnceAndTextGoesOn() throws Exception {
        start();
        Semaphore arrival = new Semaphore(0);
        attach("photo", () -> {
            arrival.acquireUninterruptibly();
            return new ByteArrayInputStream(new byte[] {1});
        });
        for (int chat = 0; chat < 40; chat++) {
            pushing.put("chat" + chat, "photo");
        }
        put("user", "text");
        assertThat(admitted()).containsExactly("text");
        assertThat(arrival.getQueueLength()).isEqualTo(16);
        arrival.release(40);
        assertThat(admitted()).hasSize(41);
    }

    @ParameterizedTest
    @CsvSource({"throws, 0, a bug", "blocks, 60, took over 60000 ms", "cannotAsk, 135, no route"})
    void whatCannotBeParsedIsSetAsideUntilAnOperatorRetriesIt(String how, int seconds, String problem)
            throws Exception {
        start();
        pushing.extras.put("bad", message -> {
            if (how.equals("blocks")) {
                new Semaphore(0).acquireUninterruptibly();
            }
            throw how.equals("throws") ? new IllegalStateException("a bug") : new IOException("no route");
        });
        put("user", "bad", "good");
        pass(Duration.ofSeconds(seconds));
        assertThat(admitted()).containsExactly("good");
        assertThat(log.containing("is set aside"))
                .singleElement()
                .asString()
                .startsWith("WARN")
                .contains(problem);

        pushing.extras.clear();
        restart();
        InboxAdmin.Item item = laneway.inbox().list(9).getFirst();
        assertThat(item.problem()).contains(problem);
        assertThat(counts()).isEqualTo(new InboxAdmin.Counts(0, 1));
        assertThat(laneway.inbox().retry(item.id())).isTrue();
        assertThat(admitted()).containsExactly("good", "bad");
        assertThat(laneway.inbox().retry(item.id())).isFalse();
    }

    @Test
    void aShortOutageOfThePlatformSetsNothingAside() throws Exception {
        start();
        pushing.extras.put("a", message -> {
            if (time.now() < 60_000) {
                throw new IOException("no route");
            }
        });
        put("user", "a", "b");
        pass(75_000);
        assertThat(admitted()).containsExactly("a", "b");
    }

    @Test
    void onlyWhatIsSetAsideCanBeDiscardedAndItStaysGone() throws Exception {
        start();
        pushing.extras.put("bad", message -> message.text(null));
        pushing.hold("slow");
        put("user", "bad", "bad", "bad", "slow");
        List<InboxAdmin.Item> items = laneway.inbox().list(9);
        assertThat(laneway.inbox().discard(items.getLast().id())).isFalse();
        assertThat(laneway.inbox().discard(items.getFirst().id())).isTrue();
        assertThat(laneway.inbox().discardAll()).isEqualTo(2);
        restart();
        assertThat(counts()).isEqualTo(new InboxAdmin.Counts(1, 0));
        assertThat(store.contents.values("inbox-payloads", "", 9)).hasSize(1);
    }

    @Test
    void aFloodOfOneChatOrOfStrangersLeavesRoomForTheOthers() throws Exception {
        start();
        put("user", "hello");
        pushing.hold("flood");
        String[] flood = Collections.nCopies(2000, "flood").toArray(String[]::new);
        put("stranger0", flood);
        assertThatThrownBy(() -> put("stranger0", "more")).isInstanceOf(IOException.class);
        put("newcomer", "hi");
        for (int chat = 1; chat < 5; chat++) {
            put("stranger" + chat, flood);
        }
        assertThatThrownBy(() -> put("stranger5", "more")).isInstanceOf(IOException.class);
        restart();
        assertThatThrownBy(() -> put("stranger5", "more")).isInstanceOf(IOException.class);
        put("user", "still here");
        assertThat(admitted()).containsExactly("hello", "hi", "still here");
        assertThat(log.containing("is refusing events")).hasSize(2);
    }

    @Test
    void aChatsShareIsBoundedInBytesToo() throws Exception {
        start();
        pushing.hold("slow");
        put("user", "slow");
        String large = "x".repeat(InboxEvent.MAX_LENGTH - 10);
        put("user", Collections.nCopies(16, large).toArray(String[]::new));
        assertThatThrownBy(() -> put("user", large)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> put("other", large + large)).isInstanceOf(IllegalArgumentException.class);
        assertThat(counts().waiting()).isEqualTo(17);
    }

    @Test
    void aPutThatIsNotStoredSaysSoAndKeepsNoRoom() throws Exception {
        start();
        store.fill();
        String[] many = Collections.nCopies(2000, "lost").toArray(String[]::new);
        assertThatThrownBy(() -> put("user", many)).isInstanceOf(IOException.class);
        store.mend();
        pass(2000);
        put("user", "a");
        assertThat(admitted()).containsExactly("a");
    }

    @Test
    void aChannelThatCannotParseCannotPut() {
        channel = new RecordingChannel(time);
        start();
        assertThatThrownBy(() -> channel.context.inbox().put("user", "a")).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChannelCanStoreUntilItsStopHasReturned(boolean shutDown) throws Exception {
        PushingChannel lastWords = new PushingChannel(time) {
            @Override
            public void stop() {
                super.stop();
                if (lifecycle.size() == 2) {
                    receive(direct("ana", "received").build());
                    Thread.currentThread().interrupt();
                    var unused = catchThrowable(() -> put("ben", "put"));
                }
            }
        };
        channel = lastWords;
        start();
        ChannelContext old = lastWords.context;
        if (shutDown) {
            restart();
        } else {
            old.report(new Health.Disconnected("gone"));
            pass(1000);
        }
        assertThat(admitted()).containsExactly("received", "put");
        assertThat(turns()).containsExactlyInAnyOrder("received", "put");
        assertThatThrownBy(() -> old.inbox().put("user", "late")).isInstanceOf(IOException.class);
    }
}
