package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** An engine whose shards another has claimed commits nothing more, and stops its runs. */
class StaleOwnerTest extends Scenario {
    @Test
    void itsAnswerIsNeitherStoredNorSentAndItsOtherRunsAreStopped() {
        start();
        send("a");
        sendAs("other", "b");
        try (Laneway stale = takeOver()) {
            int commits = store.commits.size();
            agent.of("a").answer();
            pass(5000);
            assertThat(store.commits).hasSize(commits);
            assertThat(agent.live()).map(HeldRun::toString).containsExactlyInAnyOrder("a+resume", "b+resume");
            assertThat(stale.storeTrouble()).isPresent();
            assertThat(stale.send("s", "c")).isInstanceOf(Admitted.Refused.class);
        }
        drain();
        assertThat(replies()).containsExactlyInAnyOrder("re: a+resume", "re: b+resume");
    }

    /** The refusal of the commit and the end of the shard race to reach the run. */
    @RepeatedTest(5)
    void aRunWhoseCommitIsRefusedIsAbortedAndItsRuntimeIsNotBlamed() {
        start();
        send("a");
        HeldRun run = run();
        try (Laneway stale = takeOver()) {
            run.act(turn -> {
                turn.state().append("a note");
                turn.state().commit();
            });

            assertThat(run.isLive()).isFalse();
            assertThat(stale.storeTrouble()).isPresent();
            assertThat(log.containing("The runtime")).isEmpty();
        }
    }

    @Test
    void itDoesNotTakeItsShardBackWhenItsStoreWorksAgain() {
        start();
        send("a");
        store.failNext(Change.AddReply.class, Failure.REFUSED);
        run().answer();
        try (Laneway stale = takeOver()) {
            pass(5000);
            assertThat(stale.storeTrouble().orElseThrow()).contains("claimed");
        }
        drain();
        assertThat(replies()).containsExactly("re: a+resume");
        assertThat(laneway.storeTrouble()).isEmpty();
    }

    @Test
    void itSendsNoReplyThatWasWaiting() {
        start();
        send("a");
        channel.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(5), "busy"));
        run().answer();
        Laneway stale = takeOver();
        pass(60_000);
        stale.close(Duration.ZERO);
        assertThat(replies()).containsExactly("re: a");
    }
}
