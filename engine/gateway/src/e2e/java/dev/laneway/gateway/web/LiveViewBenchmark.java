package dev.laneway.gateway.web;

import com.google.gson.JsonElement;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Mode;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Measures how soon the live view answers a click, and what memory it keeps, while the gateway is busy. It only reports, and
 * no build runs it: {@code engine/benchmarks/live-view} does.
 */
class LiveViewBenchmark extends PageTest {
    private static final int SESSIONS = 10_000;

    /** These wait all the time, for a lane whose one slot is held. */
    private static final int WAITING = 2_000;

    private static final int EVENTS_A_SECOND = 200;
    private static final int ROUNDS = Integer.getInteger("rounds", 30);
    private static final int WATCH_MS = 3000;

    /** From the press to the end of the frame that shows its result, by the browser's own clock. */
    private static final String STOPWATCH = """
            ([selector, text]) => {
              window.answeredIn = new Promise((done) => addEventListener('click', ({ timeStamp }) => {
                const look = () => document.querySelector(selector)?.textContent.includes(text)
                  ? setTimeout(() => done(performance.now() - timeStamp))
                  : requestAnimationFrame(look);
                requestAnimationFrame(look);
              }, { capture: true, once: true }));
            }""";

    private final AtomicLong events = new AtomicLong();
    private final Map<String, List<Double>> clicks = new LinkedHashMap<>();
    private int sent;

    @Override
    LanewayBuilder extend(LanewayBuilder engine) {
        return engine.onEvent(event -> events.incrementAndGet()).runtime(turn -> {
            if (turn.prompt().startsWith("Held")) {
                Thread.sleep(Long.MAX_VALUE);
            }
            return RunResult.answer("An answer of a usual length. ".repeat(10));
        });
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void measure() throws IOException {
        serve("diagnostics: { stuckSessionWarnMs: '1h', stuckSessionAbortMs: '2h' }");
        fill(gateway.engine());
        openAs(ServedGateway.ADMIN_TOKEN);
        button("Live view").click();
        CDPSession tools = page.context().newCDPSession(page);
        tools.send("Performance.enable");

        List<String> memory = new ArrayList<>();
        long began = System.nanoTime();
        long before = events.get();
        try (ScheduledExecutorService traffic = Executors.newSingleThreadScheduledExecutor()) {
            var unused = traffic.scheduleAtFixedRate(() -> keepUp(began, before), 0, 10, TimeUnit.MILLISECONDS);
            for (int round = 0; round <= ROUNDS; round++) {
                clickAround();
                // The pointer rests on a list, which is when the page has most to remember.
                page.locator("#timeline").hover();
                page.waitForTimeout(WATCH_MS);
                if (round % Math.max(1, ROUNDS / 5) == 0) {
                    memory.add("| %.0f s | %s |".formatted(secondsSince(began), memoryOf(tools)));
                }
            }
        }
        report((events.get() - before) / secondsSince(began), memory);
    }

    private static void fill(Laneway engine) {
        for (int from = 0; from < SESSIONS; from += 500) {
            IntStream.range(from, from + 500)
                    .mapToObj(index -> engine.submit(
                            index < WAITING
                                    ? message(index, "Held " + index)
                                            .lane("held")
                                            .build()
                                    : message(index, "Hello").build()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        engine.ask(message(SESSIONS - 1, "Last").build()).join();
    }

    private static Submission.Builder message(int session, String text) {
        return Submission.to("agent:main:person:" + session, text)
                .sender(new Sender(Integer.toString(session), "Person " + session))
                .mode(Mode.FOLLOWUP);
    }

    /** Sends a message whenever the engine's events are behind their rate. */
    private void keepUp(long began, long before) {
        if (events.get() - before < secondsSince(began) * EVENTS_A_SECOND + 20) {
            var unused = gateway.engine()
                    .submit(message(WAITING + sent++ % (SESSIONS - WAITING), "Message " + sent)
                            .build());
        }
    }

    private void clickAround() {
        time("Open the sessions", having("#tabs a", "Sessions"), "#all-sessions li", "person");
        time("Turn a page", button("Older"), "#all-sessions .pager .note", "26 to");
        time("Open a session", page.locator("#all-sessions li a").first(), "#latest-messages li", "Person");
        time("Open a trace", page.locator("#latest-messages li a").first(), "#trace .steps", "admitted");
        time("Open the health", having("#tabs a", "Health"), "#configuration", "Agents");
        time("Open the queue", having("#tabs a", "Queue"), "#queues li", "Held");
        Locator row = having("#queues li", "Waits for a slot in the lane held").first();
        String text = row.locator(".what").textContent();
        time("Cancel a message", button("Cancel: " + text), "#toast", "Cancelled “" + text + "”");
    }

    private void time(String name, Locator target, String selector, String text) {
        target.hover();
        page.evaluate(STOPWATCH, List.of(selector, text));
        target.click();
        double millis = ((Number) page.evaluate("window.answeredIn")).doubleValue();
        clicks.computeIfAbsent(name, first -> new ArrayList<>()).add(millis);
    }

    private static String memoryOf(CDPSession tools) {
        tools.send("HeapProfiler.collectGarbage");
        Map<String, Double> metrics = new LinkedHashMap<>();
        for (JsonElement metric : tools.send("Performance.getMetrics").getAsJsonArray("metrics")) {
            metrics.put(
                    metric.getAsJsonObject().get("name").getAsString(),
                    metric.getAsJsonObject().get("value").getAsDouble());
        }
        return "%.2f MiB | %.0f | %.0f"
                .formatted(
                        metrics.get("JSHeapUsedSize") / (1 << 20),
                        metrics.get("Nodes"),
                        metrics.get("JSEventListeners"));
    }

    private void report(double rate, List<String> memory) throws IOException {
        List<String> lines = new ArrayList<>(List.of(
                "%,d sessions, %,d of them waiting, and %.0f events a second. The target for a click is 100 ms."
                        .formatted(SESSIONS, WAITING, rate),
                "",
                "| Click | First | Median of the next " + ROUNDS + " | 90th percentile | Slowest |",
                "|---|---|---|---|---|"));
        clicks.forEach((name, all) -> {
            List<Double> later = all.stream().skip(1).sorted().toList();
            lines.add("| %s | %.0f ms | %.0f ms | %.0f ms | %.0f ms |"
                    .formatted(
                            name,
                            all.getFirst(),
                            later.get(later.size() / 2),
                            later.get(later.size() * 9 / 10),
                            later.getLast()));
        });
        lines.addAll(List.of("", "| After | The page's heap | DOM nodes | Listeners |", "|---|---|---|---|"));
        lines.addAll(memory);
        Files.write(Path.of("target/live-view.md"), lines);
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
