package dev.laneway.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ReducedMotion;
import com.microsoft.playwright.options.ViewportSize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Checks that a page fits each screen and breaks none of axe's accessibility rules, in light and in dark. With
 * {@code -Dscreenshots}, it leaves a picture of each in {@code target/screenshots}.
 */
final class Looks {
    private static final String FAULTS = """
            async (isDark) => {
              await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
              const only = isDark ? { runOnly: ['color-contrast'] } : {};
              const { violations } = await axe.run({ preload: false, resultTypes: ['violations'], ...only });
              const tooWide = [document.documentElement, ...document.querySelectorAll('main, #scroller')]
                .filter((element) => element.scrollWidth > element.clientWidth);
              return [
                ...violations.flatMap(({ id, nodes }) => nodes.map((at) => `${id} at ${at.target}: ${at.failureSummary}`)),
                ...tooWide.map((element) => `${element.id || element.localName} is wider than the screen`),
              ];
            }""";

    private Looks() {}

    static void check(Page page, String name) {
        if (page.evaluate("typeof axe").equals("undefined")) {
            page.evaluate(axe());
        }
        ViewportSize before = page.viewportSize();
        for (Screen screen : Screen.values()) {
            page.setViewportSize(screen.width, screen.height);
            for (ColorScheme theme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
                page.emulateMedia(
                        new Page.EmulateMediaOptions().setColorScheme(theme).setReducedMotion(ReducedMotion.REDUCE));
                String title = (name + "-" + screen + "-" + theme).toLowerCase(Locale.ROOT);
                List<?> faults = (List<?>) page.evaluate(FAULTS, theme == ColorScheme.DARK);
                if (Boolean.getBoolean("screenshots")) {
                    page.screenshot(
                            new Page.ScreenshotOptions().setPath(Path.of("target/screenshots", title + ".png")));
                }
                assertThat(faults).as(title).isEmpty();
            }
        }
        page.setViewportSize(before.width, before.height);
    }

    private static String axe() {
        try {
            return Resources.toString(Resources.getResource("axe.min.js"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
