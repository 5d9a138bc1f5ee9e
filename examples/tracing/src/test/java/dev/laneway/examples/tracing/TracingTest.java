package dev.laneway.examples.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.event.Event;
import dev.laneway.testkit.Callers;
import dev.laneway.testkit.Events;
import dev.laneway.testkit.ListenerContract;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TracingTest extends ListenerContract {
    private final InMemorySpanExporter exporter = InMemorySpanExporter.create();

    @Override
    protected Tracing createListener() {
        return new Tracing("test", SimpleSpanProcessor.create(exporter));
    }

    @Test
    void aRunIsASpanWithItsCallsBelowItAtTheEventsOwnTimes() {
        List<Event> events = Events.answeredTurn(Callers.user("user"));
        List<SpanData> spans = spansOf(events);

        SpanData run = spans.getLast();
        assertThat(spans.subList(0, spans.size() - 1))
                .allMatch(call -> call.getParentSpanContext().equals(run.getSpanContext()))
                .extracting(SpanData::getName)
                .containsExactly("model model", "tool search");
        assertThat(events.stream()
                        .filter(event -> event instanceof Event.RunStarted || event instanceof Event.RunEnded)
                        .map(Event::time))
                .containsExactly(
                        Instant.EPOCH.plusNanos(run.getStartEpochNanos()),
                        Instant.EPOCH.plusNanos(run.getEndEpochNanos()));
        assertThat(run.getStatus().getStatusCode()).isEqualTo(StatusCode.UNSET);
    }

    @Test
    void aFailedRunIsAnError() {
        assertThat(spansOf(Events.failedTurn(Callers.user("user")))
                        .getLast()
                        .getStatus()
                        .getStatusCode())
                .isEqualTo(StatusCode.ERROR);
    }

    private List<SpanData> spansOf(List<Event> events) {
        try (Tracing tracing = createListener()) {
            events.forEach(tracing::onEvent);
            return exporter.getFinishedSpanItems();
        }
    }
}
