package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The keyboard, a phone's width, themes, and updates that leave the reader alone. */
class ComfortTest extends PageTest {
    @BeforeEach
    void open() {
        openAsAdmin();
    }

    @Test
    void theKeyboardAloneSendsPicksAModeCancelsAndStops() {
        page.keyboard().type("two");
        press("Shift+Enter");
        page.keyboard().type("lines\n");
        PuppetAgent.Run run = agent.given("two\nlines");
        press("Tab", "Tab", "ArrowDown", "ArrowDown", "Shift+Tab", "Shift+Tab");
        page.keyboard().type("next\n");
        assertThat(queued("next")).containsText("Follow up");

        press("Shift+Tab");
        run.write("meanwhile");
        assertThat(answers()).hasText("meanwhile");
        assertThat(button("Cancel: next")).isFocused();
        assertThat(button("Cancel: next")).hasCSS("outline-style", "solid");
        press("Enter");
        assertThat(message("next")).containsText("cancelled");

        press("Escape");
        assertThat(message("two lines")).containsText("cancelled");
        assertThat(page.locator("#text")).isFocused();
    }

    @Test
    void theViewFollowsAnAnswerUntilItsReaderScrollsUp() {
        PuppetAgent.Run run = start("long");
        run.write("line\n\n".repeat(80) + "middle\n\n");
        assertThat(having(".said p", "middle")).isInViewport();

        page.locator("#scroller").evaluate("scroller => scroller.scrollTop = 0");
        run.write("line\n\n".repeat(80) + "the end");
        assertThat(answers()).containsText("the end");
        assertThat(message("long")).isInViewport();

        button("Latest").click();
        assertThat(having(".said p", "the end")).isInViewport();
    }

    @Test
    void earlierMessagesComeOnScrollingAndMoveNothing() {
        for (int number = 1; number <= 130; number++) {
            gateway.engine().send("agent:main:main", "/queue list " + number + ".");
        }
        assertThat(message("list 130.")).isVisible();
        page.reload();
        assertThat(message("list 130.")).isInViewport();
        assertThat(message("list 1.")).hasCount(0);
        String oldest = page.locator(".bubble").first().textContent();

        Number before = (Number) page.locator("#scroller").evaluate("""
                (scroller) => {
                  scroller.scrollTop = 0;
                  return scroller.querySelector('.asked').getBoundingClientRect().top;
                }""");

        assertThat(page.locator(".bubble").first()).not().hasText(oldest);
        Assertions.assertThat(message(oldest).boundingBox().y).isCloseTo(before.doubleValue(), Assertions.within(1.0));
    }

    @Test
    void nothingIsWiderThanAPhone() {
        page.setViewportSize(360, 700);
        String wide = "w".repeat(300);
        start(wide).write(wide + "\n\n```\n" + wide + "\n```\n\n|" + wide + "|\n|-|");
        send("waits " + wide);
        assertThat(answers().locator("table")).isVisible();
        assertThat(queued("waits").locator("button")).isInViewport();
        assertFits("html", "#scroller", "#queue ol", "#composer");

        assertThat(page.locator("#sessions")).isHidden();
        button("Sessions").click();
        having("#session-list button", "main").click();
        assertThat(page.locator("#sessions")).isHidden();
    }

    @Test
    void theThemeFollowsTheSystemUntilOneIsPicked() {
        Locator body = page.locator("body");
        String light = "rgb(246, 246, 244)";
        assertThat(body).hasCSS("background-color", light);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(body).hasCSS("background-color", "rgb(17, 19, 23)");

        button("Switch to the light theme").click();
        page.reload();

        assertThat(body).hasCSS("background-color", light);
    }

    private void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    private void assertFits(String... selectors) {
        for (String selector : selectors) {
            Assertions.assertThat(page.locator(selector).evaluate("box => box.scrollWidth - box.clientWidth"))
                    .as(selector)
                    .isEqualTo(0);
        }
    }
}
