package dev.laneway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import java.io.NotSerializableException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pekko drops what its serializer refuses. Anything else that is thrown restarts an actor, or ends the JVM. */
class WireFormatFuzzTest {
    private static final Frame WHOLE = Frame.request(7, "shard:1", 3, new byte[8]);
    private static final List<Signal> SAMPLES = List.of(
            new Signal.Locate("shard:1"),
            new Signal.Located("shard:1", "node", 3),
            WHOLE,
            WHOLE.with(0, new byte[4]),
            WHOLE.with(4, new byte[4]));

    private final WireFormat wire = new WireFormat();
    private final Parts<String> parts = new Parts<>();

    @Test
    void bytesAreReadOrRefusedAndNoPartSpoilsTheNextFrame() throws Exception {
        for (Signal sample : SAMPLES) {
            assertThat(Fuzz.run(
                            200,
                            mutator -> mutator.bytes(wire.toBinary(sample)),
                            bytes -> outcomeOf(bytes, wire.manifest(sample))))
                    .containsExactly("read", "refused");
        }
    }

    private String outcomeOf(byte[] bytes, String manifest) {
        try {
            if (wire.fromBinary(bytes, manifest) instanceof Frame part) {
                assertThat(parts.add("a", WHOLE.with(0, new byte[4]))).isEmpty();
                parts.add("a", part)
                        .ifPresent(frame -> assertThat(frame.isWhole()).isTrue());
            }
            return "read";
        } catch (NotSerializableException refusal) {
            return "refused";
        }
    }
}
