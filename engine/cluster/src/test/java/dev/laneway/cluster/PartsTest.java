package dev.laneway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.NotSerializableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PartsTest {
    private final Parts<String> parts = new Parts<>();
    private final WireFormat wire = new WireFormat();

    @Test
    void thePartsOfTwoSendersMayMix() throws NotSerializableException {
        List<Frame> first = partsOf(1);
        List<Frame> second = partsOf(2);
        for (int i = 0; i < 2; i++) {
            assertThat(receive("a", first.get(i))).isEmpty();
            assertThat(receive("b", second.get(i))).isEmpty();
        }

        assertThat(receive("a", first.get(2)))
                .get()
                .usingRecursiveComparison()
                .ignoringFields("bytes")
                .isEqualTo(whole(1));
        assertThat(receive("b", second.get(2)).orElseThrow().bytes()).isEqualTo(whole(2).bytes());
    }

    @Test
    void aFrameThatHasLostAPartIsDroppedAndTheNextIsNot() throws NotSerializableException {
        assertThat(receive("a", partsOf(1).get(0))).isEmpty();
        assertThat(receive("a", partsOf(2).get(1))).isEmpty();
        assertThat(receive("a", partsOf(2).get(2))).isEmpty();
        assertThat(receive("a", partsOf(3).get(0))).isEmpty();
        assertThat(receive("a", partsOf(3).get(2))).isEmpty();

        assertThat(partsOf(4).stream().flatMap(part -> parts.add("a", part).stream()))
                .extracting(Frame::call)
                .containsExactly(4L);
    }

    private Optional<Frame> receive(String sender, Frame part) throws NotSerializableException {
        return parts.add(sender, (Frame) wire.fromBinary(wire.toBinary(part), wire.manifest(part)));
    }

    private static Frame whole(int call) {
        byte[] bytes = new byte[2 * Frame.PART_BYTES + 1];
        Arrays.fill(bytes, (byte) call);
        return Frame.request(call, "channel:é", -7, bytes);
    }

    private static List<Frame> partsOf(int call) {
        List<Frame> all = new ArrayList<>();
        whole(call).inParts(all::add);
        return all;
    }
}
