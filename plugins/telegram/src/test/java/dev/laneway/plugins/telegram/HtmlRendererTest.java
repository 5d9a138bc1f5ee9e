package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.laneway.plugins.telegram.fake.TelegramHtml;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HtmlRendererTest {
    static Stream<Arguments> examples() {
        return Stream.of(
                arguments(
                        "# Title\n\n*a* **b** ~~c~~ `<d>`",
                        "<b>Title</b>\n\n<i>a</i> <b>b</b> <s>c</s> <code>&lt;d&gt;</code>"),
                arguments("<b>raw</b> & ~5 to ~6", "&lt;b&gt;raw&lt;/b&gt; &amp; ~5 to ~6"),
                arguments("<div>\nblock\n</div>", "&lt;div&gt;\nblock\n&lt;/div&gt;"),
                arguments("```java\na < b\n```", "<pre><code class=\"language-java\">a &lt; b</code></pre>"),
                arguments("```\"><a\nx\n```", "<pre>x</pre>"),
                arguments("3. a\n4. b\n   - c", "3. a\n4. b\n  • c"),
                arguments("> a\n> > b", "<blockquote>a\n\nb</blockquote>"),
                arguments(
                        "[`a`](https://example.org/?x=1&y=\")",
                        "<a href=\"https://example.org/?x=1&amp;y=&quot;\">a</a>"),
                arguments("[you](tg://user?id=1)", "you (tg://user?id=1)"),
                arguments("hi @admin, a@example.org", "hi <code>@admin</code>, a@example.org"),
                arguments("@**admin**", "<code>@</code><b><code>admin</code></b>"),
                arguments("@a`dmin`", "<code>@a</code><code>dmin</code>"),
                arguments("/@admin", "/<code>@admin</code>"),
                arguments("https://example.org/@ab,@cd", "https://example.org/@ab,<code>@cd</code>"),
                arguments("see\n\n[1]: https://example.org", "see\n\n[1]: https://example.org"),
                arguments("**注意：**请看", "<b>注意：</b>请看"),
                arguments("请**~~删除。~~**看 _甲_**乙**", "请<b><s>删除。</s></b>看 <i>甲</i><b>乙</b>"),
                arguments("これは**「重要」**です", "これは<b>「重要」</b>です"),
                arguments("**마크다운(Markdown)**을 ~~削除。~~*斜体！*𠀀", "<b>마크다운(Markdown)</b>을 <s>削除。</s><i>斜体！</i>𠀀"),
                arguments(
                        "请看**`code`**和**[链接](https://example.org/图*.png)**。",
                        "请看<b><code>code</code></b>和<b><a href=\"https://example.org/图*.png\">链接</a></b>。"),
                arguments("**甲：**乙，**丙**。**Note：**text", "<b>甲：</b>乙，<b>丙</b>。<b>Note：</b>text"),
                arguments("`**注意：**请看` \\*注：\\*看 **a:**b", "<code>**注意：**请看</code> *注：*看 **a:**b"),
                arguments("```\n**注意：**请看\n```\n\n    甲*（乙）", "<pre>**注意：**请看</pre>\n\n<pre>甲*（乙）</pre>"),
                arguments("| a |\n|---|\n| 1 |", "<pre>| a |\n|---|\n| 1 |</pre>"));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void renders(String markdown, String html) {
        assertThat(HtmlRenderer.render(markdown)).contains(html);
    }

    @Test
    void whatTelegramWouldRefuseIsLeftToPlainText() {
        assertThat(HtmlRenderer.render("```\n```")).isEmpty();
        assertThat(HtmlRenderer.render("@ab ".repeat(1000) + "&".repeat(96))).isPresent();
        assertThat(HtmlRenderer.render("[a] ".repeat(500) + "\n\n[a]: https://example.org/" + "x".repeat(100)))
                .isEmpty();
    }

    @Test
    void theLengthIsThatOfWhatIsShownUnlessTheMarkupIsTheTighterLimit() {
        assertThat(HtmlRenderer.length("**bold**")).isEqualTo(4);
        assertThat(HtmlRenderer.length("[a] [a]\n\n[a]: ftp://host")).isEqualTo(46);
        assertThat(HtmlRenderer.length("[a] ".repeat(500) + "\n\n[a]: https://example.org/" + "x".repeat(100)))
                .isGreaterThan(HtmlRenderer.MAX_TEXT);
    }

    @Test
    void deepNestingIsLeftToPlainText() {
        assertThat(HtmlRenderer.render(">".repeat(4000) + " a")).isEmpty();
        assertThat(HtmlRenderer.render("*".repeat(2000) + "a" + "*".repeat(2000)))
                .isEmpty();
    }

    @Test
    void anyMarkdownGivesMarkupThatTelegramTakes() {
        List<String> pieces = List.of(
                "*",
                "**",
                "_",
                "~~",
                "`",
                "```",
                "\n",
                "\n\n",
                "> ",
                "- ",
                "1. ",
                "# ",
                "[",
                "](",
                ")",
                "![",
                "<",
                ">",
                "&",
                "\"",
                "<b>",
                "https://example.org",
                "@name",
                "word",
                "字",
                "。",
                " ",
                "    ",
                "🙂",
                "|",
                "\n|---|\n",
                "\\");
        Random random = new Random(4);
        int rendered = 0;
        for (int round = 0; round < 2000; round++) {
            String markdown =
                    random.ints(30, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            Optional<String> html = HtmlRenderer.render(markdown);
            if (html.isPresent()) {
                rendered++;
                assertThat(TelegramHtml.shownText(html.get())).as(markdown).isNotBlank();
                assertThat(html.get()).as(markdown).doesNotContain("\uFDD0");
            }
        }
        assertThat(rendered).isGreaterThan(1900);
    }
}
