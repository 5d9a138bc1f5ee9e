package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Sighting;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/**
 * Starts and kills one gateway again and again. The seed fixes what is sent and after which step each kill comes; what
 * the gateway is doing at that moment is up to the machine.
 */
final class Campaign {
    private final Program program;
    private final Chats platform;
    private final Random random;
    private final WitnessModel witness;
    private final Traffic traffic;
    private final Evidence evidence = new Evidence();
    private int life;
    private long lastStartMs;

    Campaign(Program program, ScriptedModel model, Chats platform, long seed) {
        this.program = program;
        this.platform = platform;
        random = new Random(seed);
        witness = new WitnessModel(seed);
        traffic = new Traffic(random, platform, 3, 2);
        model.follow(witness);
        platform.addTo(program);
    }

    void liveAndDie() throws IOException, InterruptedException {
        if (life > 0 && random.nextInt(10) == 0) {
            dieWhileStarting();
        } else {
            dieUnderLoad();
        }
        life++;
        traffic.whileDown();
    }

    /** Starts the gateway once more, lets it finish, and asks it what became of everything. */
    Evidence finish() throws IOException {
        Client client = start();
        eventually(() -> assertThat(traffic.isAllAcknowledged()).isTrue());
        Histories.awaitRest(client);
        Histories.read(client, evidence);
        noteEvents(client);
        traffic.addTo(evidence);
        evidence.calls().addAll(witness.calls());
        List<List<String>> connections = platform.confirmedInAdvance();
        connections.stream()
                .limit(Math.max(0, connections.size() - 1))
                .forEach(texts -> evidence.noteKill(Labels.in(String.join(" ", texts))));
        return evidence;
    }

    private void dieWhileStarting() throws IOException, InterruptedException {
        Program.Launch starting = named().launch("serve");
        Thread.sleep((long) (random.nextDouble(0.5, 1) * lastStartMs));
        starting.kill();
    }

    private void dieUnderLoad() throws IOException, InterruptedException {
        Client client = start();
        traffic.step(client::request);
        // A cold JVM needs a while for its first model call, and most kills should find it past that.
        if (random.nextInt(8) > 0) {
            witness.awaitCall(Duration.ofMillis(lastStartMs));
        }
        for (int steps = random.nextInt(50); steps > 0; steps--) {
            witness.awaitCall(Duration.ofMillis(random.nextInt(200)));
            traffic.step(client::request);
        }
        Thread.sleep(random.nextInt(30));
        assertThat(program.gateway().handle().isAlive()).isTrue();
        program.gateway().kill();
        client.awaitClose();
        noteEvents(client);
    }

    private Client start() throws IOException {
        long before = System.nanoTime();
        named().serve();
        lastStartMs = Duration.ofNanos(System.nanoTime() - before).toMillis();
        Client client = program.connect();
        platform.gatewayStarted(program);
        traffic.resume(client::request);
        return client;
    }

    private Program named() {
        return program.set("runtimes.llm.systemPrompt", Integer.toString(life));
    }

    private void noteEvents(Client client) {
        client.events("message.state").forEach(state -> evidence.sightings().add(Sighting.of(life, 1, life, state)));
    }
}
