package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.session.Wait;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What an operator is told of waits, outages, replies and sessions. */
class OperatorViewsTest extends Scenario {
    @Test
    void aSessionSaysWhatItsNextTurnWaitsFor() {
        start("{ agents: { defaults: { maxConcurrent: 1 } }, messages: { queue: { mode: 'followup' } } }");
        send("one");
        assertThat(waitOf("user")).isEmpty();
        send("two");
        assertThat(waitOf("user")).contains(new Wait(Wait.Cause.RUN, ""));
        run().answer();
        assertThat(waitOf("user")).contains(new Wait(Wait.Cause.QUIET_WINDOW, ""));
        pass(1000);
        sendAs("ben", "three");
        assertThat(waitOf("ben")).contains(new Wait(Wait.Cause.LANE, "main"));
    }

    @Test
    void anOutageIsListedWithItsCauseUntilItEnds() {
        start();
        send("one");
        run().notNow();
        sendAs("ben", "two");
        assertThat(List.of(waitOf("user"), waitOf("ben")))
                .containsOnly(Optional.of(new Wait(Wait.Cause.OUTAGE, "held")));
        assertThat(laneway.watchdog().outages()).singleElement().satisfies(outage -> {
            assertThat(outage.runtime()).isEqualTo("held");
            assertThat(outage.reason()).isEqualTo(HeldRun.OVERLOADED);
        });
        pass(3000);
        run().answer();
        assertThat(laneway.watchdog().outages()).isEmpty();
    }

    @Test
    void repliesAreCountedAndOneThatIsBeingTriedIsNotDiscardedAsUndelivered() {
        start();
        channel.nextSends(
                new SendResult.Unknown("lost"),
                new SendResult.Unknown("lost"),
                new SendResult.RetryAfter(Duration.ofMinutes(5), "busy"));
        send("one");
        run().answer();
        pass(Duration.ofMinutes(1));
        send("two");
        run().answer();
        OutboxAdmin outbox = laneway.outbox();
        assertThat(outbox.counts()).isEqualTo(new OutboxAdmin.Counts(1, 1));
        assertThat(outbox.undelivered(10)).extracting(OutboxItem::text).containsExactly("re: one");

        assertThat(outbox.list(10).stream().map(item -> outbox.discardUndelivered(item.id())))
                .containsExactly(false, true);
        assertThat(outbox.counts()).isEqualTo(new OutboxAdmin.Counts(1, 0));
    }

    @Test
    void aSearchGoesByKeyAndSenderWhateverTheCaseAndAccents() {
        start();
        sendFrom("mine:plans", new Sender("71", "Élodie Roy"));
        sendFrom("mine:100%", new Sender("72", "Ben"));
        sendFrom("theirs:plans", new Sender("73", "Ben"));

        assertThat(find("", "  ROY elodie ")).containsExactly("mine:plans");
        assertThat(find("", "72")).containsExactly("mine:100%");
        assertThat(find("", "%")).containsExactly("mine:100%");
        assertThat(find("", "ben plans")).containsExactly("theirs:plans");
        assertThat(find("mine:", "")).containsExactly("mine:100%", "mine:plans");
        assertThat(find("mine:", "mine")).isEmpty();
        assertThat(laneway.records().find(List.of("mine:", "theirs:"), "", 1, 1))
                .extracting(SessionSummary::key)
                .containsExactly("mine:100%");
    }

    private void sendFrom(String session, Sender sender) {
        laneway.send(Submission.to(session, "hello").sender(sender).build());
        pass(1000);
    }

    private List<String> find(String prefix, String words) {
        return laneway.records().find(List.of(prefix), words, 0, 10).stream()
                .map(SessionSummary::key)
                .toList();
    }

    private Optional<Wait> waitOf(String sender) {
        return laneway.session("agent:main:chat:default:direct:" + sender)
                .orElseThrow()
                .waitsFor();
    }
}
