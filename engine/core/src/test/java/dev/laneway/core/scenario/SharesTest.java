package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No owner can starve or lock out another. */
class SharesTest extends Scenario {
    private Admitted submit(String sender, String session, String text) {
        return laneway.send(
                Submission.to(session, text).sender(Sender.of(sender)).build());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aLaneServesOwnersInTurnAndEachOwnersTurnsOldestFirst(int shards) {
        with(builder -> builder.shards(shards));
        start("{ agents: { defaults: { maxConcurrent: 1 } } }");
        List.of("a1", "a2", "a3", "a4", "a5", "b1", "b2", "c1")
                .forEach(name -> submit(name.substring(0, 1), name, name));
        drain();
        assertThat(turns()).containsExactly("a1", "a2", "b1", "c1", "a3", "b2", "a4", "a5");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anOwnerHasATenthOfTheBacklogInAllSessionsTogetherAlsoAfterAReloadOrARestart(int shards) {
        with(builder -> builder.shards(shards));
        limitBacklog(30, 1000, 1000);
        start();
        List.of("1", "2", "3")
                .forEach(name -> assertThat(submit("greedy", name, name)).isInstanceOf(Admitted.Stored.class));
        Admitted full =
                new Admitted.Refused("Your share of the queue is full: 3 messages are waiting. Try again later.", true);
        assertThat(submit("greedy", "4", "4")).isEqualTo(full);
        store.failNext(Change.AddMessage.class, Failure.REFUSED);
        submit("other", "1", "not stored");
        pass(1000);
        assertThat(submit("greedy", "4", "4")).isEqualTo(full);
        agent.of("3").answer();
        assertThat(submit("greedy", "3", "again")).isInstanceOf(Admitted.Stored.class);
        crash();
        assertThat(submit("greedy", "4", "4")).isEqualTo(full);
        assertThat(submit("other", "5", "5")).isInstanceOf(Admitted.Stored.class);
        agent.of("1+resume").answer();
        assertThat(submit("greedy", "4", "4")).isInstanceOf(Admitted.Stored.class);
    }

    @Test
    void filesHaveAShareToo() {
        limitBacklog(1000, 1000, 100);
        start();
        Attachment file = Attachment.of("f", "image/png", new byte[6]);
        assertThat(receive(direct("user", "a").attachment(file))).isInstanceOf(Admission.Accepted.class);
        assertThat(receive(direct("user", "b").attachment(file))).isInstanceOf(Admission.TryLater.class);
        assertThat(receive(direct("other", "c").attachment(file))).isInstanceOf(Admission.Accepted.class);
    }

    @Test
    void inAFullEngineAnAdminsCommandIsStillAdmitted() {
        limitBacklog(10, 1000, 1000);
        start();
        IntStream.range(0, 10).forEach(index -> sendInGroup("p" + index, "m" + index));
        assertThat(receive(direct("late", "a"))).isInstanceOf(Admission.TryLater.class);
        sendInGroup("admin", "/stop");
        assertThat(laneway.load().waitingMessages()).isZero();
        assertThat(receive(direct("late", "a"))).isInstanceOf(Admission.Accepted.class);
    }

    @Test
    void behindASlowStoreOneOwnersFloodLeavesRoomForOthersAndForAnAdminsCommand() {
        start();
        Runnable release = store.hold("commit");
        String large = "x".repeat(1 << 20);
        List<CompletableFuture<Admitted>> flood = IntStream.range(0, 40)
                .mapToObj(index -> laneway.submit(Submission.to("s" + index, large)
                        .sender(Sender.of("greedy"))
                        .build()))
                .toList();
        List<CompletableFuture<Admitted>> others = List.of(
                laneway.submit(
                        Submission.to("other", large).sender(Sender.of("other")).build()),
                laneway.submit(Submission.to("s0", "/stop")
                        .sender(Sender.of("boss"))
                        .admin(true)
                        .build()));
        release.run();
        assertThat(flood.getLast().join()).isInstanceOf(Admitted.Refused.class);
        assertThat(others).allMatch(answer -> answer.join() instanceof Admitted.Stored);
    }

    @ParameterizedTest
    @CsvSource({"'', 100", "'maxCap: 30', 30", "'cap: 200', 200"})
    void onlyAnAdminSetsACapAboveMaxCap(String settings, int most) {
        queue(settings);
        send("/queue cap:" + most);
        assertThat(command("/queue cap:" + (most + 1))).contains("Only an admin", Integer.toString(most));
        assertThat(laneway.settings("chat", SESSION).cap().value()).isEqualTo(most);
        sendInGroup("admin", "/queue cap:1000");
        assertThat(laneway.settings("chat", GROUP_SESSION).cap().value()).isEqualTo(1000);
    }
}
