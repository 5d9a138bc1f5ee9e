package dev.laneway.core.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlocksTest {
    /** The bar marks the end of the finished blocks. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "|", "|one line\n", "one\n\ntwo\n\n|three", "one\r\n \r\n|two", "one\n\n|```\ncode\n\nmore\n",
                "```\ncode\n\n```\n\n|after", "|````\n```\n\n", "|~~~\n```\n\n", "|```\n```java\n\n",
                        "```inline``` text\n\n|"
            })
    void aBlockEndsAtABlankLineOutsideAnyFence(String marked) {
        assertThat(Blocks.finishedLength(marked.replace("|", ""))).isEqualTo(marked.indexOf('|'));
    }

    @Property(seed = "1")
    void takingBlocksAsTheyFinishCutsWhereTheWholeTextWouldBe(@ForAll("deltas") List<String> deltas) {
        String whole = "";
        int taken = 0;
        for (String delta : deltas) {
            whole += delta;
            taken += Blocks.finishedLength(whole.substring(taken));
            assertThat(taken).isEqualTo(Blocks.finishedLength(whole));
        }
    }

    @Provide
    Arbitrary<List<String>> deltas() {
        return Arbitraries.of("text", " ", "\n", "\n\n", "`", "```", "~~~")
                .list()
                .ofMaxSize(30);
    }
}
