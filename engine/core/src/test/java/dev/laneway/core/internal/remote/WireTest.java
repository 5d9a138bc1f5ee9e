package dev.laneway.core.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Entry;
import dev.laneway.core.scenario.Scenario;
import dev.laneway.core.store.StoreException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WireTest extends Scenario {
    private final Wire wire = new Wire(store.contents);

    interface Calls {
        CompletableFuture<List<Admitted>> admit(
                String text, long number, Optional<Duration> wait, Map<String, byte[]> files);
    }

    private static Method admit() {
        return Calls.class.getDeclaredMethods()[0];
    }

    @Test
    void everyEventOfAConversationComesBackEqual() {
        queue("mode: 'followup'");
        send("first", "long ".repeat(500), "/status", "half of a pair \ud83d, a whole one 😀 and a \0");
        drain();

        assertThat(events.stream().map(Object::getClass).distinct()).hasSizeGreaterThan(6);
        assertThat(events)
                .allSatisfy(event -> assertThat(wire.read(EngineEvent.class, wire.write(EngineEvent.class, event)))
                        .isEqualTo(event));
    }

    @Test
    void aLongTextThatWaitsIsLeftInTheStore() {
        queue("mode: 'followup'");
        String text = "long ".repeat(5000).strip();
        send("first", text);
        Entry waiting = status(text).entry();

        byte[] written = wire.write(Entry.class, waiting);

        assertThat(written.length).isLessThan(2000);
        assertThat(wire.read(Entry.class, written).message().text()).isEqualTo(text);
    }

    @Test
    void aRequestAndItsAnswerComeBackEqual() {
        Object[] arguments = {null, 7L, Optional.of(Duration.ofSeconds(2)), Map.of("a", new byte[] {0, -1})};
        List<Admitted> answer =
                List.of(new Admitted.Refused("no", true), new Admitted.Duplicate(Optional.empty(), false));

        Wire.Request request =
                wire.readRequest(wire.request(Calls.class, admit(), arguments), Map.of("Calls.admit", admit())::get);

        assertThat(request.arguments().toArray()).usingRecursiveComparison().isEqualTo(arguments);
        assertThat(wire.readAnswer(admit(), wire.answer(admit(), answer))).isEqualTo(answer);
    }

    @Test
    void aFailureOfTheStoreKeepsItsKind() {
        assertThatThrownBy(() -> wire.readAnswer(admit(), wire.failure(StoreException.fenced(3))))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.FENCED));
    }

    @Test
    void aComponentThatOnlyANewerNodeKnowsIsPassedOver() {
        byte[] newer = "[\"SessionIdle\",{\"session\":\"s\",\"since\":5}]".getBytes(StandardCharsets.UTF_8);

        assertThat(wire.read(EngineEvent.class, newer)).isEqualTo(new EngineEvent.SessionIdle("s"));
    }

    record Doubt(long unsure) {
        public boolean isUnsure() {
            return unsure > 0;
        }
    }

    @Test
    void onlyTheComponentsOfARecordAreWritten() {
        assertThat(wire.read(Doubt.class, wire.write(Doubt.class, new Doubt(7))))
                .isEqualTo(new Doubt(7));
    }
}
