package dev.laneway.acceptance.crash;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Call;
import dev.laneway.acceptance.crash.OnceChecker.Firings;
import dev.laneway.acceptance.crash.OnceChecker.Polling;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Nodes;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;

/**
 * Keeps a cluster under traffic while faults befall it. The seed fixes what is sent and which node each fault meets; what the
 * nodes are doing at that moment is up to the machine.
 */
final class ClusterCampaign implements AutoCloseable {
    private static final int SLOWEST_STEP_MS = 300;

    private final Nodes nodes;
    private final ScriptedModel model = ScriptedModel.start();
    private final FakeTelegram telegram = new FakeTelegram();
    private final CronWitness cron = new CronWitness(telegram);
    private final Lives lives = new Lives();
    private final List<Polling> polling = new ArrayList<>();
    private final Semaphore callsOfVictim = new Semaphore(0);
    private final WitnessModel witness;
    private final MixedChats platforms;
    private final AnyNode gateway;
    private final Probes probes;
    private final Faults faults;
    private final Random steps;
    private final Traffic traffic;
    private CompletableFuture<Void> writing = new CompletableFuture<>();
    private volatile boolean finishing;
    private volatile int victim;

    ClusterCampaign(Nodes nodes, LocalPostgres database, PostgresSettings store, long seed)
            throws IOException, InterruptedException {
        this.nodes = nodes;
        witness = new WitnessModel(seed, new FileEvidence());
        Random hooks = new Random(seed);
        platforms = new MixedChats(List.of(
                new TelegramChats(telegram),
                new HookChats(() -> nodes.get(1 + hooks.nextInt(nodes.numbers().size())))));
        gateway = new AnyNode(nodes, seed);
        probes = new Probes(gateway);
        faults = new Faults(nodes, database, store, probes, lives);
        steps = new Random(seed);
        traffic = new Traffic(steps, platforms, 4, 4);
    }

    /** Returns once every node has answered. */
    void start() throws IOException {
        model.follow(cron.before(exchange -> {
            if (exchange.request().systemPrompt().equals(Integer.toString(victim))) {
                callsOfVictim.release();
            }
            witness.respond(exchange);
        }));
        // The witness takes the number in the system prompt for a life. Here it is the node's.
        nodes.numbers().forEach(node -> nodes.get(node).set("runtimes.llm.systemPrompt", Integer.toString(node)));
        nodes.each(node -> node.use(model))
                .each(platforms::addTo)
                .each(cron::addTo)
                .serve();
        gateway.connect();
        cron.watch(gateway);
        writing = CompletableFuture.runAsync(this::write, Thread::startVirtualThread);
        warmUp();
        notePolling("the start", false);
    }

    /** Strikes while the node has a call at the model, if one comes soon. Gives the longest wait of a session. */
    Duration inflict(Fault fault, int node) throws IOException, InterruptedException {
        victim = node;
        Probes.Watch provoking = probes.watch(any -> true);
        callsOfVictim.drainPermits();
        var unused = callsOfVictim.tryAcquire(2, TimeUnit.SECONDS);
        provoking.endAfterThisRound();
        Duration longestWait = faults.inflict(fault, node);
        provoking.stop();
        notePolling(fault + " of node " + node, fault.pauses());
        return longestWait;
    }

    /** Ends the traffic, lets the cluster finish, and judges. */
    Verdict finish() {
        finishing = true;
        writing.join();
        eventually(() -> assertThat(gateway.isAllSettled() && platforms.isAllConfirmed())
                .as("every message is acknowledged")
                .isTrue());
        Evidence evidence = new Evidence();
        Client client = nodes.get(1).connect().withoutEvents();
        List<String> findings = new ArrayList<>();
        try {
            Histories.awaitRest(client);
        } catch (ConditionTimeoutException neverIdle) {
            findings.add("stuck: " + String.valueOf(neverIdle.getMessage()).replace('\n', ' '));
        }
        Histories.read(client, evidence);
        Firings firings = cron.finish(client, evidence);
        notePolling("the end", false);
        traffic.addTo(evidence);
        probes.addTo(evidence);
        gateway.addTo(evidence, lives);
        witness.calls().forEach(call -> evidence.calls().add(fromNode(call.life(), call)));

        findings.addAll(Checker.check(evidence));
        findings.addAll(OnceChecker.check(polling, firings));
        List.of(gateway.refusals(), platforms.refusals(), model.violations())
                .forEach(refusals -> refusals.forEach(refusal -> findings.add("refused: " + refusal)));
        assertThat(evidence.posted()).anyMatch(answer -> !answer.labels().isEmpty());
        assertThat(evidence.sightings().stream().map(Evidence.Sighting::node).distinct())
                .containsExactlyInAnyOrderElementsOf(nodes.numbers());
        String counts = "%s; %d events over %d connections; %d cron firings; %d polls that met another"
                .formatted(
                        evidence.summary(),
                        evidence.sightings().size(),
                        gateway.connections(),
                        firings.fired().size(),
                        telegram.conflicts());
        return new Verdict(counts, findings);
    }

    @Override
    public void close() throws IOException {
        platforms.close();
        model.close();
    }

    record Verdict(String counts, List<String> findings) {}

    private void write() {
        while (!finishing) {
            traffic.step(gateway);
            sleepUninterruptibly(Duration.ofMillis(steps.nextInt(SLOWEST_STEP_MS)));
        }
    }

    private void warmUp() {
        long now = System.nanoTime();
        Probes.Watch watch = probes.watch(any -> true);
        watch.awaitAnswersSince(now);
        watch.stop();
    }

    private void notePolling(String fault, boolean paused) {
        int before = polling.stream().mapToInt(Polling::conflicts).sum();
        polling.add(new Polling(fault, paused, telegram.conflicts() - before));
    }

    private Call fromNode(int node, Call call) {
        return new Call(
                call.id(),
                lives.ofCall(node, call.arrivedAt()),
                node,
                call.chat(),
                call.held(),
                call.asked(),
                call.arrivedAt(),
                call.answeredAt());
    }
}
