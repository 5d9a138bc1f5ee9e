package dev.laneway.plugins.llm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReasoningTagsTest {
    static Stream<Arguments> withReasoning() {
        return Stream.of(
                arguments("<think>secret</think>Hi", "Hi"),
                arguments("\n<think>\nsecret\n</think>\n\nHi", "Hi"),
                arguments("<Thinking level=\"2\">secret</Thinking>Hi", "Hi"),
                arguments("<seed:think>secret</seed:think>Hi", "Hi"),
                arguments("[THINK]secret[/THINK]Hi", "Hi"),
                arguments("◁think▷secret◁/think▷Hi", "Hi"),
                arguments("<think>a ` <thought>b</thought> secret <</think>Hi", "Hi"),
                arguments("Hi<reasoning>secret</reasoning> there", "Hi there"),
                arguments("`a` <thought>secret</thought>b", "`a` b"),
                arguments("```\na\n```\n<think>secret</think>b", "```\na\n```\nb"),
                arguments("a ` b\n\n<think>secret</think>c", "a ` b\n\nc"),
                arguments("<think>secret, and never closed", ""),
                arguments("<think>secret</think></think>Hi", "Hi"));
    }

    static Stream<String> withoutReasoning() {
        return Stream.of(
                "Use `<think>x</think>` here",
                "``a ` <think>x</think>``",
                "```xml\n<think>x</think>\n\n<think>y</think>\n```",
                "~~~\n<think>x</think>\n~~~",
                "Code:\n\n    <think>x</think>",
                "The <think> tag opens it.",
                "It ends with </think>.",
                "a < b, <thinker>, <b>c</b>, [THINK about it], [think] and <thin",
                "    indented first line");
    }

    @ParameterizedTest
    @MethodSource("withReasoning")
    void noPreviewShowsReasoningHoweverTheStreamIsCut(String written, String visible) {
        for (int size = 1; size <= written.length(); size++) {
            Screen screen = new Screen();
            assertThat(stream(new ReasoningTags(screen, false, false), written, size)
                            .finish(true))
                    .isEqualTo(visible);
            assertThat(screen.everShown).hasToString(visible);
        }
    }

    @ParameterizedTest
    @MethodSource("withoutReasoning")
    void otherTextPassesUnchanged(String written) {
        for (int size = 1; size <= written.length(); size++) {
            Screen screen = new Screen();
            assertThat(stream(new ReasoningTags(screen, false, false), written, size)
                            .finish(true))
                    .isEqualTo(written);
            assertThat(screen.shown).hasToString(written);
        }
    }

    @Test
    void aClosingTagAloneTakesBackWhatCameBeforeIt() {
        Screen screen = new Screen();
        ReasoningTags tags = stream(new ReasoningTags(screen, false, false), "secret.\n</think>\nHi", 3);

        assertThat(tags.finish(true)).isEqualTo("Hi");
        assertThat(screen.shown).hasToString("Hi");
        assertThat(tags.beganInReasoning()).isTrue();
    }

    @Test
    void aModelKnownToBeginInReasoningShowsNothingUntilItEnds() {
        Screen screen = new Screen();
        stream(new ReasoningTags(screen, true, true), "secret.</think>Hi", 3);
        assertThat(screen.everShown).hasToString("Hi");

        assertThat(stream(new ReasoningTags(screen, true, true), "No tag.", 3).finish(true))
                .isEqualTo("No tag.");
        assertThat(stream(new ReasoningTags(screen, true, true), "secret, cut of", 3)
                        .finish(false))
                .isEmpty();
    }

    @Test
    void reasoningThatIsCutOffStaysHidden() {
        assertThat(stream(new ReasoningTags(new Screen(), false, false), "Hi <think>secret", 3)
                        .finish(false))
                .isEqualTo("Hi ");
    }

    private static ReasoningTags stream(ReasoningTags tags, String text, int size) {
        for (int at = 0; at < text.length(); at += size) {
            tags.add(text.substring(at, Math.min(text.length(), at + size)));
        }
        return tags;
    }

    private static final class Screen implements Listener {
        final StringBuilder shown = new StringBuilder();
        final StringBuilder everShown = new StringBuilder();

        @Override
        public void text(String delta) {
            shown.append(delta);
            everShown.append(delta);
        }

        @Override
        public void working(String status) {}

        @Override
        public void restart() {
            shown.setLength(0);
        }
    }
}
