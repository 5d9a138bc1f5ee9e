package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import dev.laneway.core.admission.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** What is on record: all sessions, one session's export and erasure, and usage. */
class LiveSessionsTest extends LivePageTest {
    private static final String ELODIES = "agent:main:pager:default:direct:7";

    @Test
    void anyOfThreeHundredSessionsIsReachedByPagingOrSearch() throws InterruptedException {
        use(Screen.PHONE);
        serve(OPEN_PAGER);
        pager.hear("7", "Élodie", "hello");
        IntStream.rangeClosed(1, 300)
                .mapToObj(number -> gateway.engine()
                        .submit(Submission.to("agent:main:task:" + (9000 + number), "/queue collect")
                                .build()))
                .toList()
                .forEach(CompletableFuture::join);
        open("Sessions");
        Locator range = page.locator("#all-sessions .pager .note");
        assertThat(range).hasText("1 to 25");
        checkLooks("live-sessions");

        for (int first = 26; first <= 301; first += 25) {
            button("Older").tap();
            assertThat(range).containsText(first + " to");
        }
        assertThat(page.locator("#all-sessions li")).hasCount(1);
        assertThat(button("Older")).isDisabled();

        page.getByLabel("Search sessions").fill("task:9007");
        assertThat(page.locator("#all-sessions .name")).hasText(inOrder("task:9007"));
        page.getByLabel("Search sessions").fill(" ELODIE ");
        assertThat(page.locator("#all-sessions .who")).hasText(inOrder("7 Élodie"));
        page.locator("#all-sessions a").tap();
        assertThat(page.locator("#latest-messages li")).containsText("hello");
        page.goBack();
        assertThat(page.getByLabel("Search sessions")).hasValue(" ELODIE ");
    }

    @Test
    void aSessionIsExportedAndErasedUnlessSomebodyHasWrittenSince() throws InterruptedException, IOException {
        open("Sessions", OPEN_PAGER);
        pager.hear("7", "Élodie", MARKUP);
        agent.given(MARKUP).answer("noted");
        page.locator("#all-sessions a").click();
        assertThat(page.locator("#latest-messages li")).containsText("answered");
        checkLooks("live-session");

        Download export = page.waitForDownload(() -> press("Export"));
        Assertions.assertThat(export.suggestedFilename()).isEqualTo("pager-default-direct-7.jsonl");
        Assertions.assertThat(Files.readAllLines(export.path()))
                .satisfiesExactly(
                        line -> Assertions.assertThat(line).contains("\"type\":\"message\"", MARKUP),
                        line -> Assertions.assertThat(line).contains("\"type\":\"reply\"", "noted"));

        press("Erase…");
        pager.hear("7", "Élodie", "one more");
        press("Erase for good");
        assertThat(toast()).containsText("Somebody has written in this session since");
        Assertions.assertThat(gateway.engine().session(ELODIES)).isPresent();

        assertThat(page.locator("#one-session")).containsText("running");
        press("Erase…");
        press("Erase for good");
        assertThat(page.locator("dialog")).containsText("2 messages and");
        press("Close");
        assertThat(page.locator("#one-session")).containsText("There is no such session");
        Assertions.assertThat(gateway.engine().session(ELODIES)).isEmpty();
    }

    @Test
    void usageIsChartedAndListed() throws InterruptedException {
        serve(OPEN_PAGER);
        pager.hear("7", "Élodie", "hello");
        PuppetAgent.Run run = agent.given("hello");
        run.turn.reportTokens(900, 300);
        run.answer("hi");
        page.waitForCondition(() -> !pager.delivered.isEmpty());
        open("Usage");

        assertThat(page.locator("#usage")).containsText("1 turn · 900 tokens in · 300 out");
        assertThat(page.locator("#shares tbody tr > *")).hasText(inOrder("pager:7", "1", "900", "300"));
        Locator plot = page.locator("#usage .u-over");
        plot.hover(new Locator.HoverOptions().setPosition(plot.boundingBox().width - 5, 50));
        assertThat(having("#usage .u-series", "Tokens in")).containsText("900");
        checkLooks("live-usage");

        page.getByLabel("Grouping").selectOption("agent");
        assertThat(page.locator("#shares tbody th")).hasText("main");
    }
}
