package dev.laneway.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MarksTest {
    private static String marked(String markdown) {
        return Marks.around(StyledText.of(markdown));
    }

    @Test
    void eachStyleGetsItsMark() {
        assertThat(marked("# Title\n\n**a *b*** ~~c~~ `d`\n\n```java\ne\n```"))
                .isEqualTo("*Title*\n\n*a _b_* ~c~ `d`\n\n```\ne\n```");
    }

    @Test
    void aStyleIsMarkedOnEachOfItsLines() {
        assertThat(marked("> **one\n> two**")).isEqualTo("> *one*\n> *two*");
    }

    @Test
    void aMarkWithinAWordGetsAnEdge() {
        assertThat(marked("请**注意**看")).isEqualTo("请\u200B*注意*\u200B看");
    }

    @Test
    void aFenceWithinCodeDoesNotEndIt() {
        assertThat(marked("````\n```\na\n````").split("```", -1)).hasSize(3);
    }

    @Test
    void theEscapeIsToldWhatIsCode() {
        assertThat(Marks.around(StyledText.of("a **b `c`**"), (text, isCode) -> isCode ? "<" + text + ">" : text))
                .isEqualTo("a *b `<c>`*");
    }
}
