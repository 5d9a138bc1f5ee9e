package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Starts and kills one gateway again and again, under a {@link MixedLoad}. The seed fixes what is sent and after which step
 * each kill comes; what the gateway is doing at that moment is up to the machine.
 */
final class Campaign {
    private final Program program;
    private final MixedLoad load;
    private final Random random;
    private final Multiset<String> moments = HashMultiset.create();
    private int kills;
    private long lastStartMs;

    Campaign(Program program, MixedLoad load, long seed) {
        this.program = program;
        this.load = load;
        random = new Random(~seed);
    }

    void liveAndDie() throws IOException, InterruptedException {
        if (kills > 0 && random.nextInt(10) == 0) {
            dieWhileStarting();
        } else {
            dieUnderLoad();
        }
        kills++;
        load.gatewayKilled();
    }

    /** Prints the counts, and gives the findings. A kind of thing that never happened is one. */
    List<String> judge(Client client) throws IOException {
        MixedLoad.Verdict verdict = load.finish(client);
        Tally tally = verdict.tally();
        tally.require("Kills", kills);
        moments.forEachEntry((moment, count) -> tally.note("Kills " + moment, count));
        System.out.println(tally);
        return Stream.concat(verdict.findings().stream(), tally.findings().stream())
                .toList();
    }

    private void dieWhileStarting() throws IOException, InterruptedException {
        Program.Launch starting = program.launch("serve");
        Thread.sleep((long) (random.nextDouble(0.5, 1) * lastStartMs));
        starting.kill();
        moments.add("during the start");
    }

    private void dieUnderLoad() throws IOException, InterruptedException {
        long before = System.nanoTime();
        Client client = load.start();
        lastStartMs = Duration.ofNanos(System.nanoTime() - before).toMillis();
        load.step(client);
        // A cold JVM needs a while to connect, and most kills should find it past that.
        if (random.nextInt(8) > 0) {
            load.awaitChannels(client);
            moments.add("after every channel had connected");
        }
        for (int steps = random.nextInt(50); steps > 0; steps--) {
            load.witness().awaitCall(Duration.ofMillis(random.nextInt(200)));
            load.step(client);
        }
        Thread.sleep(random.nextInt(30));
        assertThat(program.gateway().handle().isAlive()).isTrue();
        moments.add("during a reload", load.isReloading() ? 1 : 0);
        moments.add("during an outage", load.witness().isDown() ? 1 : 0);
        program.gateway().kill();
        client.awaitClose();
        load.noteEvents(client);
    }
}
