package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.MessageState;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A session's job that throws is tried again, and costs the session its messages only if it keeps throwing. */
class ThrowingJobsTest extends Scenario {
    /** A turn reads what was posted in its chat when it starts. */
    private static final String READ_AT_A_TURNS_START = "posts";

    private void leaveATurnWaitingForItsWindow() {
        queue("mode: 'followup', debounceMs: '2m'");
        send("a", "b");
        run().answer();
    }

    @Test
    void aTurnWhoseStartThrowsOnceStillRuns() {
        leaveATurnWaitingForItsWindow();
        store.throwOnReading(READ_AT_A_TURNS_START, 1);

        pass(Duration.ofMinutes(5));
        drain();

        assertThat(store.failures()).isOne();
        assertThat(replies()).containsExactly("re: a", "re: b");
    }

    @Test
    void aTurnWhoseStartAlwaysThrowsFailsAfterAFewTries() {
        leaveATurnWaitingForItsWindow();
        store.throwOnReading(READ_AT_A_TURNS_START, 1000);

        pass(Duration.ofHours(1));

        assertThat(state("b")).isEqualTo(MessageState.FAILED);
        assertThat(store.failures()).isBetween(2, 4);
    }

    @Test
    void aTurnThatFollowsAnAnswerAtOnceAndThrowsOnceStillRuns() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        store.throwOnReading(READ_AT_A_TURNS_START, 1);

        drain();

        assertThat(store.failures()).isOne();
        assertThat(replies()).containsExactly("re: a", "re: b");
    }
}
