package dev.laneway.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownFuzzTest {
    private static final List<String> SAMPLES = List.of(
            "# Title\n\n**a *b*** ~~c~~ `d` <b>e</b>\n\n```java\nf\n```\n---",
            "- a\n  1. b\n     > c\n\n> - **d\n> e**",
            "[a](/b \"c\") ![d](/e) <f@g.test> [h][i]\n\n[i]: /j",
            "| a | b |\n|-|:-:|\n| 1 | 2 |\n\n    code",
            "**注意：**请看~~「это」~~*🙂*。");

    @Test
    void anyTextGetsRangesThatNestAndMarksThatLoseNoLetter() throws Exception {
        assertThat(Fuzz.run(1000, mutator -> mutator.text(mutator.pick(SAMPLES)), markdown -> {
                    StyledText styled = StyledText.of(markdown);
                    requireNesting(styled);
                    assertThat(lettersOf(Marks.around(styled))).isEqualTo(lettersOf(styled.text()));
                    return styled.ranges().isEmpty() ? "plain" : "styled";
                }))
                .containsExactly("plain", "styled");
    }

    private static void requireNesting(StyledText styled) {
        Deque<Integer> ends = new ArrayDeque<>(List.of(styled.text().length()));
        for (StyledText.Range range : styled.ranges()) {
            while (ends.size() > 1 && ends.element() <= range.start()) {
                ends.pop();
            }
            assertThat(range.end()).isBetween(range.start() + 1, ends.element());
            ends.push(range.end());
        }
    }

    private static String lettersOf(String text) {
        return text.replaceAll("\\P{L}", "");
    }
}
