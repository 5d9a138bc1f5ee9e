package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.Outcome;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Replies, previews and hints that one node makes and another sends. */
class DeliveryAcrossNodesTest extends AccountScenario {
    private static final String STREAMING = OPEN + ", streaming: 'partial'";

    @Test
    void aReplyIsSentAtOnceAndOnce() {
        startWith(OPEN);
        run("user", "x").answer();
        assertThat(botB.texts()).containsExactly("re: x");
        pass(30);
        assertThat(botB.tries).hasSize(1);
        assertThat(botA.tries).isEmpty();
        assertThat(store.open().values("outbox-arrivals", "", 1)).isEmpty();
    }

    @Test
    void aReplyWhosePromptIsLostIsFoundInTheStore() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        loseCalls();
        run.answer();
        assertThat(botB.texts()).isEmpty();
        pass(2);
        assertThat(botB.texts()).containsExactly("re: x");
    }

    @Test
    void aReplyDoesNotPassOneWhosePromptIsLost() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        loseCalls();
        say(run, "one");
        deliverCalls();
        say(run, "two");
        assertThat(botB.texts()).containsExactly("one", "two");
    }

    @Test
    void aReplyThatIsDiscardedBeforeItsNodeHasHeardOfItIsNotSent() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        botB.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(5), "slow down"));
        say(run, "one");
        loseCalls();
        say(run, "two");
        deliverCalls();

        assertThat(a.outbox().discard(a.outbox().list(10).getLast().id())).isTrue();
        pass(10);
        assertThat(botB.texts()).containsExactly("one");
    }

    @Test
    void aLateFailureIsListedAndRetriedFromAnotherNode() throws Exception {
        startWith(OPEN);
        run("user", "x").answer();
        OutboundMessage sent = botB.posted.getFirst();
        moveAccountTo("a");
        botA.context.handle(new ChannelEvent.SendFailed(sent.route(), sent.idempotencyKey(), "gone"));

        assertThat(b.outbox().undelivered(10)).extracting(OutboxItem::text).containsExactly("re: x");
        assertThat(b.outbox().retryAll()).isEqualTo(1);
        time.settle();
        assertThat(botA.texts()).containsExactly("re: x");
    }

    @Test
    void aPreviewIsEditedAndBecomesTheReply() {
        startWith(STREAMING);
        HeldRun run = run("user", "x");
        run.act(turn -> turn.reply().append("one "));
        assertThat(botB.texts()).containsExactly("one");
        run.act(turn -> turn.reply().append("two "));
        pass(2);
        assertThat(botB.texts()).containsExactly("one two");

        loseCalls();
        run.end(RunResult.answer("three"));
        pass(2);
        assertThat(botB.texts()).containsExactly("one two three");
    }

    @Test
    void thePreviewOfARunThatEndedUnheardDoesNotKeepTheNextFromShowing() {
        startWith(STREAMING);
        HeldRun first = run("user", "x");
        first.act(turn -> turn.reply().append("one "));
        loseCalls();
        first.act(turn -> turn.reply().replace(""));
        first.end(RunResult.done());
        deliverCalls();
        pass(2);

        run("user", "y").act(turn -> turn.reply().append("two "));
        pass(2);
        assertThat(botB.texts()).endsWith("two");
    }

    @Test
    void aNodeThatHasLostItsAccountEditsNoPreviewThoughItStillHasTheRun() {
        startWith(STREAMING);
        moveTo("b");
        write(botB, "user", "x");
        HeldRun run = onB.of("x");
        run.act(turn -> turn.reply().append("one "));
        run.act(turn -> turn.reply().append("two "));
        // Another node claims the account, and nobody tells this one.
        Commits usurper = Commits.ofUnit(ACCOUNT, "another", cluster.store(), time, time, () -> {});
        usurper.start();
        pass(1);
        usurper.stop();

        assertThat(botB.edits).isEmpty();
        assertThat(botB.lifecycle).contains("stop");
    }

    @Test
    void typingAndReceiptsFollowASessionOnAnotherNode() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        write(botB, "user", "y");
        assertThat(botB.typedAt).hasSize(1);
        assertThat(botB.marks).containsExactly("m2 WAITING");

        run.answer();
        onA.of("y").answer();
        pass(10);
        assertThat(botB.typedAt).hasSize(1);
        assertThat(botB.marks).containsExactly("m2 WAITING", "m2 NONE");
        assertThat(botA.marks).isEmpty();
    }

    @Test
    void anOutcomeWhoseEventsDiedWithTheirNodeEndsTheTypingAndTheWait() {
        startWith(OPEN);
        HeldRun run = run("user", "x");
        InboundMessage message =
                InboundMessage.direct("m1", "user", Sender.of("user")).text("x").build();
        CompletableFuture<Optional<Outcome>> outcome =
                begin(() -> botB.context.awaitOutcome(message, Duration.ofMinutes(1)));
        loseCalls();
        run.answer();
        cluster.cutOff("a");
        deliverCalls();
        pass(10);

        assertThat(outcome).isCompletedWithValue(Optional.of(new Outcome("answered", "re: x")));
        botB.typedAt.clear();
        pass(10);
        assertThat(botB.typedAt).isEmpty();
    }
}
