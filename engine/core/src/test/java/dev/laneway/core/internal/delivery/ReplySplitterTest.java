package dev.laneway.core.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Limits;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplySplitterTest {
    private static final Pattern FENCE = Pattern.compile("(?m)^ {0,3}(?:(`{3,})([^`\\n]*)|(~{3,})(.*))$");

    @Test
    void aShortReplyStaysAsItIsAndABlankOneIsNothing() {
        assertThat(ReplySplitter.split("\n\n    code\n\ntext \n", 100)).containsExactly("    code\n\ntext");
        assertThat(ReplySplitter.split(" \n\t\n", 100)).isEmpty();
    }

    @Test
    void aCutFallsBetweenParagraphsElseLinesElseWords() {
        String a = "a".repeat(30);
        assertThat(ReplySplitter.split(a + "\n\nb\n" + a, 50)).containsExactly(a, "b\n" + a);
        assertThat(ReplySplitter.split(a + "\nb " + a, 50)).containsExactly(a, "b " + a);
        assertThat(ReplySplitter.split(a + " b " + a, 50)).containsExactly(a + " b", a);
    }

    @Test
    void aFenceIsClosedBeforeACutAndOpenedAgainWithItsLanguage() {
        String line = "x".repeat(30);
        assertThat(ReplySplitter.split("```java\n" + line + "\n" + line + "\n```", 50))
                .containsExactly("```java\n" + line + "\n```", "```java\n" + line + "\n```");
    }

    @Test
    void aLongBlockWithAVeryLongOpeningLineFitsEveryChunk() {
        String text = "```" + "i".repeat(2500) + "\n" + "some code\n".repeat(600) + "```";
        checkChunks(text, 2000);
    }

    @Test
    void noChunkEndsWithAnEmptyCodeBlock() {
        String line = "x".repeat(30);
        assertThat(ReplySplitter.split(line + "\n```sh\n" + line + "\n```", 50))
                .containsExactly(line, "```sh\n" + line + "\n```");
        assertThat(ReplySplitter.split("```json\n" + "x".repeat(5000) + "\n```", 2000))
                .allMatch(chunk -> chunk.contains("x"));
    }

    @Test
    void backticksInTheMiddleOfALineDoNotBecomeAFenceAtACut() {
        checkChunks("a".repeat(48) + " ``` opens a block", 50);
        checkChunks("```\n" + "a".repeat(40) + " ```\nmore\n```", 50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", " ", "\n", "`", "~", "```\n", "😀", "a\n\n"})
    void theLongestReplyIsSplit(String filler) {
        assertThat(ReplySplitter.split("x" + filler.repeat(Limits.REPLY_LENGTH / 4), 2000))
                .isNotEmpty()
                .allMatch(chunk -> chunk.length() <= 2000);
    }

    @Property(seed = "1", tries = 3000)
    void anyMarkdownIsSplitWell(@ForAll("markdown") String text, @ForAll @IntRange(min = 64, max = 200) int limit) {
        checkChunks(text, limit);
    }

    @Provide
    Arbitrary<String> markdown() {
        return Arbitraries.of(
                        "word ",
                        "x".repeat(45),
                        "😀".repeat(20),
                        "\n",
                        "\n",
                        "\r\n",
                        "\n\n",
                        "\n```\n",
                        "\n```J\n",
                        "\n````\n",
                        "\n~~~\n",
                        "\n  ```\n",
                        "a ``` ",
                        "a ~~~ ",
                        "`code`",
                        "\n``` " + "i".repeat(45),
                        "\n" + " ".repeat(70) + "a")
                .list()
                .ofMaxSize(40)
                .map(pieces -> String.join("", pieces));
    }

    private static void checkChunks(String text, int limit) {
        List<String> chunks = ReplySplitter.split(text, limit);
        for (String chunk : chunks) {
            assertThat(chunk).isNotBlank().hasSizeLessThanOrEqualTo(limit);
            assertThat(chunk.codePoints())
                    .as("surrogate pairs are whole")
                    .noneMatch(point -> Character.getType(point) == Character.SURROGATE);
            assertThat(openFence(chunk)).as("the fence left open in %s", chunk).isEmpty();
        }
        assertThat(ink(String.join("\n", chunks))).isEqualTo(ink(text));
    }

    /** Without white space, and without the marks and the language of fences, which the splitter repeats. */
    private static String ink(String text) {
        return text.replaceAll("[\\s`~\u200BJ]", "");
    }

    private static String openFence(String chunk) {
        String open = "";
        for (MatchResult line : FENCE.matcher(chunk).results().toList()) {
            int group = line.group(1) != null ? 1 : 3;
            if (open.isEmpty()) {
                open = line.group(group);
            } else if (line.group(group).startsWith(open)
                    && line.group(group + 1).isBlank()) {
                open = "";
            }
        }
        return open;
    }
}
