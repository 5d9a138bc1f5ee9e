package dev.laneway.acceptance.crash;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.OnceChecker.Firings;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A cron job that every node is configured with, and what an operator and its chat see of it. */
final class CronWitness {
    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final String PROMPT = "Tell the time.";
    private static final int CHAT = 999_999;

    /** Beyond the ids of the model's other calls. */
    private static final int FIRST_CALL = 100_000_000;

    private final FakeTelegram telegram;
    private final AtomicInteger calls = new AtomicInteger(FIRST_CALL);
    private final SortedSet<Long> announced = new ConcurrentSkipListSet<>();

    CronWitness(FakeTelegram telegram) {
        this.telegram = telegram;
        // A bot cannot write to somebody who has never written to it.
        telegram.direct(CHAT).send("/stop");
    }

    void addTo(Program program) {
        program.set(
                "cron.jobs",
                List.of(Map.of(
                        "id",
                        "clock",
                        "every",
                        INTERVAL.toMillis(),
                        "prompt",
                        PROMPT,
                        "deliverTo",
                        "telegram:" + CHAT)));
    }

    /** Answers the job, and leaves all else to the other script. */
    ScriptedModel.Script before(ScriptedModel.Script others) {
        return exchange -> {
            if (exchange.request().freshInput().contains(PROMPT)) {
                exchange.answer(new Answer(calls.incrementAndGet(), List.of(), false).text());
            } else {
                others.respond(exchange);
            }
        };
    }

    /** Keeps asking when the job is due, for as long as this process lasts. */
    void watch(AnyNode gateway) {
        Thread.startVirtualThread(() -> {
            while (true) {
                gateway.tryOnce("cron.list", Map.of(), node -> true)
                        .map(response -> response.at("/payload/jobs/0/nextAt"))
                        .filter(next -> !next.isMissingNode())
                        .ifPresent(next -> announced.add(next.asLong()));
                sleepUninterruptibly(INTERVAL.dividedBy(4));
            }
        });
    }

    /** Waits for one more firing, which shows that the job is alive, and counts at a moment when none is under way. */
    Firings finish(Client client, Evidence evidence) {
        int before = fired(client).size();
        eventually(() -> assertThat(fired(client)).as("the job still fires").hasSizeGreaterThan(before));
        List<Long> fired;
        List<Answer> posted;
        do {
            fired = fired(client);
            eventually(() -> assertThat(tasks(client)).allMatch(task -> task.has("endedAt")));
            eventually(() -> assertThat(
                            client.call("outbox.list", Map.of("limit", 1000)).path("replies"))
                    .allMatch(reply -> reply.path("undelivered").asBoolean()));
            posted = telegram.texts(CHAT).stream()
                    .flatMap(text -> Answer.allIn(text).stream())
                    .toList();
        } while (!fired.equals(fired(client)));
        evidence.posted().addAll(posted);
        long answers = Stream.concat(posted.stream(), evidence.setAside().stream())
                .map(Answer::call)
                .filter(call -> call > FIRST_CALL)
                .distinct()
                .count();
        return new Firings(INTERVAL, announced, fired, answers);
    }

    private static JsonNode tasks(Client client) {
        return client.call("tasks.list", Map.of("limit", 10_000)).path("tasks");
    }

    private static List<Long> fired(Client client) {
        return tasks(client)
                .valueStream()
                .map(task -> task.path("createdAt").asLong())
                .sorted()
                .toList();
    }
}
