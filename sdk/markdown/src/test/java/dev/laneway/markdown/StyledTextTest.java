package dev.laneway.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.markdown.StyledText.Range;
import dev.laneway.markdown.StyledText.Style;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StyledTextTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            - a¶- b¶  - c => • a¶• b¶  • c
            3. a¶1. b => 3. a¶4. b
            > a¶> b¶>¶> c => > a¶> b¶>¶> c
            [site](https://example.org/a) => site (https://example.org/a)
            [example.org](https://not.example/example.org) => example.org (https://not.example/example.org)
            <https://example.org> <a@example.org> => https://example.org a@example.org
            ![](https://example.org/a.png) => https://example.org/a.png
            a <b>c</b> 2 * 3 snake_case => a <b>c</b> 2 * 3 snake_case
            | a | b |¶|-|-|¶| 1 | 2 | => | a | b |¶|-|-|¶| 1 | 2 |
            ``` => ```
            """)
    void showsWhatAReaderNeeds(String markdown, String shown) {
        assertThat(StyledText.of(markdown.replace('¶', '\n')).text()).isEqualTo(shown.replace('¶', '\n'));
    }

    @Test
    void rangesCountUtf16UnitsAndNest() {
        StyledText styled = StyledText.of("# 🙂 **a** *b*\n~~c~~ `d`\n```java\ne\n```");

        assertThat(styled.text()).isEqualTo("🙂 a b\n\nc d\n\ne");
        assertThat(styled.ranges())
                .containsExactly(
                        new Range(0, 6, Style.BOLD),
                        new Range(5, 6, Style.ITALIC),
                        new Range(8, 9, Style.STRIKETHROUGH),
                        new Range(10, 11, Style.CODE),
                        new Range(13, 14, Style.CODE_BLOCK));
    }

    @Test
    void emphasisWorksWhereNoSpaceFollowsASentence() {
        assertThat(StyledText.of("**注意。**次")).isEqualTo(new StyledText("注意。次", List.of(new Range(0, 3, Style.BOLD))));
    }

    @Test
    void whatIsNestedTooDeeplyStaysAsItWasWritten() {
        String deep = ">".repeat(2000) + " end";

        assertThat(StyledText.of(deep)).isEqualTo(new StyledText(deep, List.of()));
    }
}
