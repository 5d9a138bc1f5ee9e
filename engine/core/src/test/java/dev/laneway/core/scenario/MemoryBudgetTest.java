package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.CANCELLED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Load;
import dev.laneway.core.message.Requester;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Sender;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions that only wait are left in the store when memory is short, and nobody can tell. */
class MemoryBudgetTest extends Scenario {
    private static final long TINY = 1;
    private static final long AMPLE = 1L << 30;
    private static final List<String> NAMES =
            IntStream.range(0, 200).mapToObj("s%03d"::formatted).toList();

    /** Leaves the first session running, and the rest waiting for its lane. */
    private void fill(long budget) {
        limitMemory(budget);
        start(
                "{ agents: { defaults: { maxConcurrent: 1 } }, messages: { queue: { mode: 'followup', debounceMs: 0 } } }");
        NAMES.forEach(name -> submit("busy", name, name));
    }

    private void submit(String sender, String session, String text) {
        assertThat(laneway.send(
                        Submission.to(session, text).sender(Sender.of(sender)).build()))
                .isInstanceOf(Admitted.Stored.class);
    }

    private void answerAll() {
        while (run().isLive()) {
            run().answer();
        }
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
        assertThat(laneway.lanes().view()).allMatch(lane -> lane.active() + lane.waiting() == 0);
    }

    @Test
    void aTinyBudgetDoesLeaveSessionsInTheStore() {
        fill(TINY);
        answerAll();
        assertThat(store.calls("sessionOf")).isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void turnsRunOldestFirstThroughAReloadAndARestart(long budget) {
        fill(budget);
        IntStream.range(0, 30).forEach(count -> run().answer());
        store.failNext(Change.AddReply.class, Failure.REFUSED);
        run().answer();
        pass(1000);
        IntStream.range(0, 30).forEach(count -> run().answer());
        restart();
        answerAll();
        assertThat(turns()).filteredOn(turn -> !turn.endsWith("resume")).isEqualTo(NAMES);
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void anotherOwnerWaitsAFewTurnsAtMost(long budget) {
        fill(budget);
        submit("other", "other", "hello");
        IntStream.range(0, 4).forEach(count -> run().answer());
        assertThat(turns()).contains("hello");
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void viewsAndCountsHoldEverySession(long budget) {
        fill(budget);
        submit("busy", "s190", "second");
        assertThat(laneway.load()).isEqualTo(new Load(200, 1, 200));
        assertThat(laneway.lanes().view()).anyMatch(lane -> lane.waiting() == 199);
        assertThat(laneway.busySessions("", 1000)).extracting(SessionView::key).isEqualTo(NAMES);
        assertThat(laneway.busySessions("s19", 1000)).hasSize(10);
        assertThat(laneway.session("s190").orElseThrow().waiting())
                .map(status -> status.position() + " " + status.message().text())
                .containsExactly("1 s190", "2 second");

        answerAll();
        assertThat(turns())
                .containsSubsequence("s189", "s190", "s191", "second")
                .hasSize(201);
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void aCancelledMessageDoesNotRunAndItsSessionsNextOneDoes(long budget) {
        fill(budget);
        laneway.cancel(status("s150").message().number(), Requester.ADMIN);
        laneway.stop("s160", Requester.ADMIN);
        assertThat(states("s150", "s160")).containsOnly(CANCELLED);
        assertThat(laneway.load()).isEqualTo(new Load(198, 1, 197));
        assertThat(laneway.lanes().view()).anyMatch(lane -> lane.waiting() == 197);
        assertThat(laneway.busySessions("", 1000)).hasSize(198);
        submit("busy", "s150", "again");
        assertThat(laneway.load()).isEqualTo(new Load(199, 1, 198));
        answerAll();
        assertThat(turns()).doesNotContain("s150", "s160").hasSize(199).endsWith("s199", "again");
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void aQuietWindowEndsOnTime(long budget) {
        limitMemory(budget);
        queue("mode: 'collect', debounceMs: '10s'");
        send("a", "b");
        run().answer();
        pass(4000);
        send("c");
        pass(9999);
        assertThat(turns()).containsExactly("a");
        assertThat(laneway.load()).isEqualTo(new Load(1, 0, 2));
        assertThat(laneway.busySessions("", 10)).hasSize(1);
        pass(1);
        assertThat(turns()).containsExactly("a", "b+c");
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, TINY})
    void anAlbumStaysOneMessageAndStartsOnTime(long budget) {
        limitMemory(budget);
        start();
        receive(direct("user", "one").album("x"));
        pass(600);
        receive(direct("user", "two").album("x"));
        pass(999);
        assertThat(turns()).isEmpty();
        pass(1);
        assertThat(turns()).containsExactly("one\ntwo");
    }
}
