package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MarkdownTest extends PageTest {
    private static final String RENDER = """
            async (text) => {
              const { markdown } = await import('./chat/markdown.js');
              const { render } = await import('preact');
              const parent = document.createElement('div');
              render(markdown(text), parent);
              return parent.innerHTML.replace(/ (title|target|rel|class|tabindex)="[^"]*"/g, '').replace(/(?<=>)\\n|\\n(?=<\\/?(?:ul|li))/g, '');
            }""";

    @BeforeEach
    void open() {
        openAsAdmin();
    }

    @Test
    void rendersWhatModelsWrite() {
        renders("# Title\ntext\n\n---", "<h3>Title</h3><p>text</p><hr>");
        renders(
                "*a* **b** ***c*** ~~d~~",
                "<p><em>a</em> <strong>b</strong> <em><strong>c</strong></em> <del>d</del></p>");
        renders("snake_case_name, 2 * 3 * 4, \\*a\\*", "<p>snake_case_name, 2 * 3 * 4, *a*</p>");
        renders("`` a`*b* `` and `c", "<p><code>a`*b*</code> and `c</p>");
        renders("> a\n> > b", "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote>");
        renders("3. a\n   - b\n\n4. c", "<ol start=\"3\"><li><p>a</p><ul><li>b</li></ul></li><li><p>c</p></li></ol>");
        renders("[a](http://localhost/b_(c))", "<p><a href=\"http://localhost/b_(c)\">a</a></p>");
        renders("(http://localhost/a).", "<p>(<a href=\"http://localhost/a\">http://localhost/a</a>).</p>");
        renders("看http://localhost/a_(b)。好", "<p>看<a href=\"http://localhost/a_(b)\">http://localhost/a_(b)</a>。好</p>");
        renders("1. a", "<ol start=\"1\"><li>a</li></ol>");
        renders("- [x] a\n- [ ] b", "<ul><li>☑ a</li><li>☐ b</li></ul>");
        Assertions.assertThat(html("1. a\n\n   ```sh\n   b\n    c\n   ```")).contains(">sh<", "<code>b\n c</code>");
        renders(
                "| a | b |\n|---|--:|\n| 1 \\| 2 | 3 |",
                "<div><table><thead><tr><th>a</th><th data-align=\"right\">b</th></tr></thead>"
                        + "<tbody><tr><td>1 | 2</td><td data-align=\"right\">3</td></tr></tbody></table></div>");
        renders("[a][b]\n\n[b]: http://localhost/c", "<p><a href=\"http://localhost/c\">a</a></p>");
        renders(
                "&lt;b&gt; &copy; `&copy;` <b>*a*</b>",
                "<p>&lt;b&gt; © <code>&amp;copy;</code> &lt;b&gt;<em>a</em>&lt;/b&gt;</p>");
        renders("[a](java&#115;cript:b) <javascript:c>", "<p>[a](javascript:b) &lt;javascript:c&gt;</p>");
        Assertions.assertThat(html("````md\n```\n*a*\n````\nb"))
                .endsWith("<code>```\n*a*</code></pre></figure><p>b</p>");
        Assertions.assertThat(html("```\nstill streaming")).contains("<code>still streaming</code>");
    }

    @Test
    void markupStaysTextAndOnlySafeLinksAreLinks() {
        String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
        start(markup)
                .answer(markup
                        + " [a](javascript:alert(3)) [b](JaVaScRiPt:alert(4)) [c](data:text/html,x) [d](/metrics)"
                        + " ![pixel](" + gateway.url() + "pixel.png)");

        assertThat(answers()).containsText(markup + " [a](javascript:alert(3))");
        assertThat(page.locator(".bubble")).hasText(markup);
        assertThat(answers().locator("a")).hasText(inOrder("Image: pixel"));
        assertThat(answers().locator("a")).hasAttribute("rel", "noopener noreferrer");
        assertThat(page.locator("#transcript :is(img, script)")).hasCount(0);
    }

    @Test
    void aRichAnswerFitsAndCanBeRead() {
        start("plan").answer("""
                # Plan
                1. Read [the notes](http://localhost/notes), and run `make`.
                   - [x] *Done* ~~twice~~

                > Mind the gap.

                ```sh
                %s
                ```

                | Step | Cost |
                |---|--:|
                | one | 12 |""".formatted("echo wide; ".repeat(20)));

        assertThat(answers().locator("td")).hasText(inOrder("one", "12"));
        checkLooks("markdown");
    }

    /** Unbounded, some of these would run into the test's time-out, and others would overflow the stack. */
    @Test
    void survivesHostileText() {
        String parse = """
                async (unit) => {
                  const { markdown } = await import('./chat/markdown.js');
                  return markdown(unit.repeat(199_000 / unit.length) + 'x').length;
                }""";
        for (String unit : List.of(
                "[",
                "[a](",
                "[a](b \"",
                "*a ",
                "*a _b ",
                "a* ",
                "`",
                "`a``",
                ">",
                "- ",
                " ",
                "<http://",
                "http://.",
                "|",
                "a|\n")) {
            Assertions.assertThat((int) page.evaluate(parse, unit)).as(unit).isPositive();
        }
        Assertions.assertThat(html("*a _b ".repeat(5000) + "middle " + "b_ a* ".repeat(5000)))
                .contains("middle");
    }

    private void renders(String markdown, String expected) {
        Assertions.assertThat(html(markdown)).as(markdown).isEqualTo(expected);
    }

    private String html(String markdown) {
        return (String) page.evaluate(RENDER, markdown);
    }
}
