package dev.laneway.examples.tracing;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** A span for each run, with one below it for each call of a model or a tool. No text of a message is sent. */
public final class Tracing implements Listener {
    private final SdkTracerProvider provider;
    private final Tracer tracer;

    /** By run. Events come one at a time, so nothing here needs a lock. */
    private final Map<String, OpenRun> runs = new HashMap<>();

    /** Calls by name, oldest first, since a run may call one tool several times at once. */
    private record OpenRun(Span span, Map<String, Deque<Span>> calls) {
        Deque<Span> callsOf(String name) {
            return calls.computeIfAbsent(name, unused -> new ArrayDeque<>());
        }
    }

    @Inject
    Tracing(@PluginConfig Config config) {
        this(
                config.getString("serviceName"),
                BatchSpanProcessor.builder(OtlpHttpSpanExporter.builder()
                                .setEndpoint(config.getString("endpoint"))
                                .build())
                        .setScheduleDelay(Duration.ofSeconds(1))
                        .build());
    }

    Tracing(String service, SpanProcessor processor) {
        provider = SdkTracerProvider.builder()
                .addResource(Resource.builder().put("service.name", service).build())
                .addSpanProcessor(processor)
                .build();
        tracer = provider.get("dev.laneway.examples.tracing");
    }

    @Override
    public void onEvent(Event event) {
        switch (event) {
            case Event.RunStarted run -> start(run);
            case Event.CallStarted call -> start(call);
            case Event.CallEnded call -> end(call);
            case Event.RunEnded run -> end(run.runId(), run.outcome(), run.time());
            default -> {}
        }
    }

    /** The ends of the open runs may be among what was lost, and then their spans would stay for ever. */
    @Override
    public void onLost(long count) {
        runs.clear();
    }

    /** Sends the spans that have ended, and stops the exporter's threads. */
    @Override
    public void close() {
        provider.close();
    }

    private void start(Event.RunStarted run) {
        end(run.runId(), "resumed", run.time());
        Span span = tracer.spanBuilder("run " + run.runtime())
                .setNoParent()
                .setStartTimestamp(run.time())
                .setAttribute("laneway.session", run.session())
                .setAttribute("laneway.run", run.runId())
                .setAttribute("laneway.waited_ms", run.waited().toMillis())
                .startSpan();
        runs.put(run.runId(), new OpenRun(span, new HashMap<>()));
    }

    private void start(Event.CallStarted call) {
        OpenRun run = runs.get(call.runId());
        if (run != null) {
            String name = spanName(call.isTool(), call.name());
            run.callsOf(name)
                    .add(tracer.spanBuilder(name)
                            .setParent(Context.root().with(run.span()))
                            .setStartTimestamp(call.time())
                            .startSpan());
        }
    }

    private void end(Event.CallEnded call) {
        OpenRun run = runs.get(call.runId());
        Span span = run == null
                ? null
                : run.callsOf(spanName(call.isTool(), call.name())).poll();
        if (span != null) {
            span.end(call.time());
        }
    }

    private void end(String runId, String outcome, Instant time) {
        OpenRun run = runs.remove(runId);
        if (run != null) {
            run.calls().values().forEach(calls -> calls.forEach(call -> call.end(time)));
            run.span()
                    .setAttribute("laneway.outcome", outcome)
                    .setStatus(outcome.equals("failed") ? StatusCode.ERROR : StatusCode.UNSET)
                    .end(time);
        }
    }

    private static String spanName(boolean isTool, String name) {
        return (isTool ? "tool " : "model ") + name;
    }
}
