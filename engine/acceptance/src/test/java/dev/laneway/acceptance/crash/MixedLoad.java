package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.crash.Evidence.Sighting;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Patience;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;

/**
 * All that befalls one gateway apart from kills: messages from clients and on each channel, files in both directions,
 * approvals, reloads and outages of the model. One thread drives it.
 */
final class MixedLoad {
    private static final int CLIENT_CHATS = 3;

    private final Program program;
    private final MixedChats platforms;
    private final Random random;
    private final Path deeds;
    private final Evidence evidence = new Evidence();
    private final FileEvidence files = new FileEvidence();
    private final WitnessModel witness;
    private final Traffic traffic;
    private final Approvals approvals;
    private final Reloads reloads;
    private final Set<Long> heldByAnOutage = new HashSet<>();
    private int life;

    /** @param outside a directory that is not in the home */
    MixedLoad(Program program, ScriptedModel model, MixedChats platforms, Path outside, long seed) throws IOException {
        this.program = program;
        this.platforms = platforms;
        random = new Random(seed);
        deeds = Files.createFile(outside.resolve("deeds.txt"));
        witness = new WitnessModel(seed, files);
        traffic = new Traffic(random, platforms, CLIENT_CHATS, platforms.all().size()).withFilesAndDeeds(files);
        approvals = new Approvals(traffic);
        reloads = new Reloads(program, platforms);
        model.follow(witness);
        platforms.addTo(program);
        reloads.writeJars();
        program.export(DeedTool.RECORD, deeds.toString())
                .set("agents.defaults.tools.ask", List.of(DeedTool.ID))
                .set("runtimes.llm.maxRetries", 1)
                .set("runtimes.llm.systemPrompt", "0");
    }

    /** What the checkers found, and the counts. */
    record Verdict(List<String> findings, Tally tally) {}

    WitnessModel witness() {
        return witness;
    }

    Client start() throws IOException {
        program.serve();
        Client client = program.connect();
        platforms.all().forEach(platform -> platform.gatewayStarted(program));
        traffic.resume(client::request);
        return client;
    }

    void awaitChannels(Client client) {
        eventually(
                Duration.ofMillis(200),
                () -> assertThat(client.call("status", Map.of()).required("channels"))
                        .hasSize(platforms.all().size())
                        .allMatch(channel -> channel.path("health").asString().equals("healthy")));
    }

    void step(Client client) throws IOException {
        traffic.step(client::request);
        if (random.nextInt(4) == 0) {
            // The traffic's own random numbers must not depend on how many questions are open.
            Random answers = new Random(random.nextLong());
            approvals.answer(client, () -> answers.nextInt(3) > 0);
        }
        if (random.nextInt(30) == 0) {
            reloads.beginAny(client, random);
        }
        if (random.nextInt(150) == 0) {
            witness.beDownFor(Duration.ofMillis(random.nextInt(600, 2000)));
        }
    }

    boolean isReloading() {
        return reloads.isUnderWay();
    }

    /** Takes what a connection brought, once it is to bring no more. */
    void noteEvents(Client client) {
        client.events("message.state").forEach(state -> evidence.sightings().add(Sighting.of(life, 1, life, state)));
        heldByAnOutage.addAll(heldByAnOutage(client));
    }

    void gatewayKilled() {
        program.set("runtimes.llm.systemPrompt", Integer.toString(++life));
        platforms.all().forEach(Chats::gatewayKilled);
        traffic.whileDown();
    }

    /** Has each kind of thing happen for certain, which a short run cannot leave to chance. */
    void doEverythingOnce(Client client) throws IOException {
        settle(client, true);
        int held = heldByAnOutage(client).size();
        witness.beDownFor(Patience.LIMIT);
        traffic.askForEverything(client::request);
        eventually(() -> assertThat(heldByAnOutage(client)).hasSizeGreaterThan(held));
        witness.beDownFor(Duration.ZERO);
        settle(client, true);
        reloads.beginAll(client);
        eventually(() -> {
            settle(client, false);
            traffic.askForEverything(client::request);
            settle(client, false);
            assertThat(witness.replacedJars()).isPositive();
        });
    }

    /** Answers every question, and waits until nothing is left to do. */
    void settle(Client client, boolean approves) {
        eventually(() -> assertThat(reloads.isUnderWay()).isFalse());
        awaitChannels(client);
        eventually(Duration.ofMillis(200), () -> {
            approvals.answer(client, () -> approves);
            assertThat(traffic.isAllAcknowledged()).as("all is confirmed").isTrue();
            Histories.assertAtRest(client);
        });
    }

    /** Lets the gateway finish, asks it what became of everything, and judges. */
    Verdict finish(Client client) throws IOException {
        List<String> findings = new ArrayList<>();
        try {
            settle(client, true);
        } catch (ConditionTimeoutException neverIdle) {
            findings.add("stuck: " + String.valueOf(neverIdle.getMessage()).replace('\n', ' '));
        }
        Histories.read(client, evidence);
        Histories.readFiles(client, files, chat -> traffic.platformOf(chat).isEmpty());
        noteEvents(client);
        traffic.addTo(evidence);
        evidence.calls().addAll(witness.calls());
        evidence.turnedAway().addAll(witness.turnedAway());
        Set<String> kept = evidence.history().stream().map(Listed::label).collect(toSet());
        platforms.all().forEach(platform -> evidence.inFlight().addAll(platform.lostAsDocumented(kept::contains)));
        List<String> done = Files.readAllLines(deeds);

        findings.addAll(Checker.check(evidence));
        findings.addAll(FileChecker.check(files, evidence.history()));
        findings.addAll(Approvals.check(approvals.asked(), done));
        List.of(platforms.refusals(), reloads.refusals())
                .forEach(refusals -> refusals.forEach(refusal -> findings.add("refused: " + refusal)));
        program.output().lines().filter(line -> line.contains("ERROR")).forEach(line -> findings.add("log: " + line));
        return new Verdict(findings, tally(done));
    }

    private Tally tally(List<String> done) {
        Tally tally = new Tally();
        tallyWay(tally, Optional.empty(), done);
        platforms.all().forEach(platform -> tallyWay(tally, Optional.of(platform), done));
        evidence.outcomes().forEach((outcome, count) -> tally.note("Messages that ended as `" + outcome + "`", count));
        tally.note("Model calls", evidence.calls().size());
        tally.require("Model calls that met an outage", evidence.turnedAway().size());
        tally.require("Messages that waited for the model", heldByAnOutage.size());
        tally.require(
                "Questions denied",
                approvals.asked().stream().filter(asked -> !asked.approved()).count());
        tally.note("Approvals of a question from before a restart", approvals.lateApprovals());
        tally.require("Reloads of the agent", reloads.applied(Reloads.AGENT));
        tally.require("Reloads of a lane's limit", reloads.applied(Reloads.LIMIT));
        tally.require("Replaced jars that the model noticed", witness.replacedJars());
        tally.note("Answers set aside in the outbox", evidence.setAside().size());
        return tally;
    }

    private void tallyWay(Tally tally, Optional<Chats> platform, List<String> done) {
        String way = platform.map(Chats::channel).orElse("clients");
        Predicate<Integer> isHere = chat -> traffic.platformOf(chat).equals(platform);
        Predicate<String> isFromHere = label -> isHere.test(Labels.chat(label));
        List<String> labels =
                evidence.sent().stream().map(Sent::label).filter(isFromHere).toList();
        List<Evidence.Answer> answers = (platform.isPresent() ? evidence.posted() : evidence.stored())
                .stream()
                        .filter(answer -> answer.labels().stream().anyMatch(isFromHere))
                        .toList();
        tally.require(way, "Messages", labels.size());
        tally.require(way, "Answers", answers.size());
        if (platform.map(Chats::carriesFiles).orElse(true)) {
            tally.require(
                    way, "Files in", labels.stream().filter(files::wasSeen).count());
            tally.require(
                    way,
                    "Files out",
                    files.shown().entrySet().stream()
                            .filter(chat -> isHere.test(chat.getKey()))
                            .mapToInt(chat -> chat.getValue().size())
                            .sum());
        }
        tally.require(
                way,
                "Approved calls",
                done.stream().map(Labels::chatOfName).filter(isHere).count());
        if (platform.isPresent()) {
            tally.require(way, "Restarts by a reload", reloads.applied(way));
            tally.note(
                    way,
                    "Answers marked as a repeat",
                    answers.stream().filter(Evidence.Answer::markedAsRepeat).count());
        }
        tally.note(
                way,
                "Lost as documented",
                evidence.inFlight().stream().filter(isFromHere).count());
    }

    private static Set<Long> heldByAnOutage(Client client) {
        return client.events("message.state").stream()
                .filter(state -> state.path("reasonCode").asString("").equals("unavailable"))
                .map(state -> state.path("number").asLong())
                .collect(toSet());
    }
}
