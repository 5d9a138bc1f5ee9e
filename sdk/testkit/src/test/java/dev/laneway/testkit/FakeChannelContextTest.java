package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class FakeChannelContextTest {
    private final FakeChannelContext context = new FakeChannelContext();

    @Test
    void anIdIsADuplicateOnlyInItsChatAndOnceItWasAccepted() throws Exception {
        context.answerNext(new Admission.TryLater("full"));

        assertThat(context.receive(message("a"))).isInstanceOf(Admission.TryLater.class);
        assertThat(context.receive(message("a"))).isInstanceOf(Admission.Accepted.class);
        assertThat(context.receive(message("a"))).isInstanceOf(Admission.Duplicate.class);
        assertThat(context.receive(message("b"))).isInstanceOf(Admission.Accepted.class);
        assertThat(context.awaitAccepted(2)).hasSize(2);
    }

    @Test
    void findsTheLatestReportOfAKind() throws Exception {
        List.of(new Health.Degraded("one"), new Health.Degraded("two"), new Health.Healthy())
                .forEach(context::report);

        assertThat(context.awaitHealth(Health.Degraded.class).detail()).isEqualTo("two");
    }

    @Test
    void stateIsListedInOrderAndAFailedWriteChangesNothing() throws Exception {
        FakeChannelState state = context.state();
        for (String key : List.of("seen/b", "other", "seen/a")) {
            state.put(key, "1");
        }
        state.failWrites(true);

        assertThatThrownBy(() -> state.remove("seen/a")).isInstanceOf(IOException.class);
        assertThat(state.withPrefix("seen/").keySet()).containsExactly("seen/a", "seen/b");
    }

    @Test
    void anEditIsIgnoredUnlessItsMessageIsKnown() throws Exception {
        context.receive(message("a"));
        context.answerNext(new Admission.TryLater("full"));
        ChannelEvent edit = new ChannelEvent.Edited(message("a"));
        ChannelEvent deletion = new ChannelEvent.Deleted("default", "b", "1");

        assertThat(context.handle(edit)).isInstanceOf(Admission.TryLater.class);
        assertThat(context.handle(edit)).isInstanceOf(Admission.Accepted.class);
        assertThat(context.handle(deletion)).isInstanceOf(Admission.Ignored.class);
        assertThat(context.events()).containsExactly(edit, deletion);
    }

    @Test
    void anOutcomeIsEmptyUntilTheTestEndsAKnownMessage() throws Exception {
        Outcome outcome = new Outcome("answered", "Hello");
        assertThat(context.awaitOutcome(message("a"), Monitor.FOREVER)).isEmpty();
        context.receive(message("a"));
        assertThat(context.awaitOutcome(message("a"), Duration.ZERO)).isEmpty();

        Thread.startVirtualThread(() -> context.end(message("a"), outcome));

        assertThat(context.awaitOutcome(message("a"), Monitor.PATIENCE)).contains(outcome);
    }

    private static InboundMessage message(String chat) {
        return InboundMessage.direct("1", chat, Sender.of("ana")).build();
    }
}
