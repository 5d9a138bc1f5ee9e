package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.background.Cron;
import dev.laneway.core.lane.LaneView;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimersTest extends Scenario {
    private void jobs(String jobs) {
        start("{ diagnostics: { enabled: false }, cron: { jobs: [" + jobs + "] } }");
    }

    private void heartbeat(String more) {
        start("{ agents: { defaults: { maxConcurrent: 1, heartbeat: { every: '1m', prompt: 'beat', " + more
                + " } } } }");
    }

    @Test
    void eachFiringIsAnIsolatedTurnThatHoldsCronAndRunsInCronNested() {
        jobs("{ id: 'news', every: '10m', prompt: 'p', deliverTo: 'chat:user:7' }");
        receive(direct("user", "/help").account("bot9").thread("7"));
        pass(Duration.ofMinutes(10));
        assertThat(laneway.lanes().view())
                .filteredOn(lane -> lane.active() > 0)
                .extracting(LaneView::name)
                .containsExactlyInAnyOrder("cron", "cron-nested");
        run().answer();
        assertThat(channel.posted.getLast()).hasToString(new Route("chat", "bot9", "user", "7") + ": re: p");
        pass(Duration.ofMinutes(10));
        assertThat(agent.runs())
                .extracting(run -> run.turn.conversationId())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aJobNeverOverlapsItselfAndAFailingOneDisturbsNoOther() {
        jobs("{ id: 'slow', every: '1s', prompt: 'slow' }, { id: 'bad', every: '2s', prompt: 'bad' }");
        pass(2000);
        agent.of("bad").end(RunResult.failed("no"));
        pass(2000);
        assertThat(turns()).containsExactly("slow", "bad", "bad");
        assertThat(laneway.cron().run("slow")).isInstanceOf(Cron.Firing.StillRunning.class);
        assertThat(replies()).isEmpty();
    }

    @Test
    void firingsMissedWhileDownRunOnceAndARestartAloneFiresNothing() {
        jobs("{ id: 'daily', schedule: '0 9 * * *', timezone: 'UTC', prompt: 'p' }");
        crash(Duration.ofHours(1));
        assertThat(turns()).isEmpty();
        crash(Duration.ofDays(3));
        run().answer();
        crash();
        assertThat(turns()).containsExactly("p");
        assertThat(laneway.cron().list().getFirst().next()).isEqualTo("2030-01-04T09:00:00Z");
    }

    @Test
    void aJobFollowsTheWallClockForwardAndDoesNotFireAgainWhenItIsSetBack() {
        jobs("{ id: 'daily', schedule: '0 9 * * *', timezone: 'UTC', prompt: 'p' }");
        time.jumpWallClock(Duration.ofHours(9));
        pass(60_000);
        run().answer();
        time.jumpWallClock(Duration.ofHours(-1));
        pass(Duration.ofHours(2));
        assertThat(turns()).hasSize(1);
    }

    @Test
    void aJobCanBeRunNowWithoutMovingItsSchedule() {
        jobs("{ id: 'j', every: '1h', prompt: 'p' }");
        pass(1000);
        assertThat(laneway.cron().run("j")).isInstanceOf(Cron.Firing.Started.class);
        assertThat(laneway.cron().run("k")).isInstanceOf(Cron.Firing.NoSuchJob.class);
        assertThat(turns()).containsExactly("p");
        assertThat(laneway.cron().list().getFirst().next()).isEqualTo("2030-01-01T01:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prompt: 'p', schedule: '61 * * * *'                             | schedule
            prompt: 'p', schedule: '0 0 30 2 *'                             | schedule
            prompt: 'p', schedule: 'daily'                                  | schedule
            prompt: 'p', schedule: '0 9 * * *', every: '1h'                 | schedule
            prompt: 'p'                                                     | schedule
            prompt: 'p', every: '10ms'                                      | every
            prompt: 'p', schedule: '0 9 * * *', timezone: 'Europe/Pariss'   | Europe/Paris
            prompt: 'p', every: '1h', deliverTo: 'nowhere:1'                | deliverTo
            prompt: 'p', every: '1h', deliverTo: 'chat'                     | deliverTo
            every: '1h'                                                     | prompt
            """)
    void aBadJobStopsTheStartAndIsNamedWithItsKey(String fields, String named) {
        assertThatThrownBy(() -> jobs("{ id: 'report', " + fields + " }"))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("laneway.json5", "report", named);
    }

    @Test
    void aHeartbeatRunsInItsChatsSessionAndSendsNothingIfItHasNothingToSay() {
        heartbeat("deliverTo: 'chat:user'");
        send("a");
        run().end(RunResult.done());
        for (RunResult result : List.of(
                RunResult.answer("**HEARTBEAT_OK**."),
                RunResult.done(),
                RunResult.failed("no model"),
                RunResult.answer("Disk full!"))) {
            pass(60_000);
            run().end(result);
        }
        assertThat(replies()).containsExactly("Disk full!");
        assertThat(run().turn.conversationId()).isEqualTo(agent.of("a").turn.conversationId());
    }

    @Test
    void aHeartbeatIsSkippedWhileItsSessionOrMainIsBusy() {
        heartbeat("");
        sendAs("one", "a");
        sendAs("two", "b");
        pass(60_000);
        drain();
        assertThat(turns()).containsExactly("a", "b");
        pass(120_000);
        assertThat(turns()).containsExactly("a", "b", "beat");
    }

    @Test
    void aHeartbeatGivesWayToAPersonOfItsSession() {
        heartbeat("deliverTo: 'chat:user'");
        send("/queue followup");
        pass(60_000);
        send("a");
        assertThat(states("beat", "a")).containsExactly(CANCELLED, RUNNING);
    }

    @Test
    void nothingIsSteeredIntoAHeartbeatAndItsSubagentsAreItsChatsToStop() {
        heartbeat("deliverTo: 'chat:user'");
        send("/status");
        pass(60_000);
        HeldRun beat = run();
        beat.act(turn -> turn.subagents().spawn("quick"));
        run().answer();
        assertThat(beat.absorb()).isEmpty();
        beat.act(turn -> turn.subagents().spawn("slow"));
        beat.end(RunResult.done());
        assertThat(command("/stop")).contains("1 subagent");
    }

    @Test
    void aFailedFiringIsReportedAsBackgroundWork() {
        jobs("{ id: 'j', every: '1h', prompt: 'Check the disk', deliverTo: 'chat:user' }");
        pass(Duration.ofHours(1));
        run().end(RunResult.failed("no model"));
        assertThat(replies())
                .containsExactly(
                        "Background work (`Check the disk`) failed: the agent failed. An admin can look up message 2.");
    }
}
