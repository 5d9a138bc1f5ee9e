package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import dev.laneway.sdk.question.Question;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuestionsTest extends PageTest {
    @ParameterizedTest
    @EnumSource(Screen.class)
    void anApprovalShowsItsDetailsAsTheyAreAndADoubleClickAnswersItOnce(Screen screen) {
        use(screen);
        openAsAdmin();
        PuppetAgent.Run run = start("hello");
        run.write("First this.");
        run.ask(Question.approval("Run <b>it</b>?", "echo **a** <i>"));
        assertThat(having(".question", "Run <b>it</b>?").locator("pre")).hasText("echo **a** <i>");
        assertThat(answers()).hasText("First this.");
        if (screen == Screen.DESKTOP) {
            checkLooks("approval");
        }

        button("Approve").dblclick();

        assertThat(answers().last()).containsText("Approved: true");
        assertThat(message("/approve")).hasCount(1);
        assertThat(button("Approve")).hasCount(0);
    }

    @Test
    void aChoiceIsMadeFromTheKeyboardAfterAReload() {
        openAsAdmin();
        start("hello").ask(Question.choice("Which?", List.of("The <i>first</i>", "The second, " + "long ".repeat(20))));
        assertThat(button("The <i>first</i>")).isVisible();
        page.reload();
        assertThat(button("The <i>first</i>")).isEnabled();
        checkLooks("choice");

        button("The <i>first</i>").press("Tab");
        page.keyboard().press("Enter");

        assertThat(message("/choose").locator(".bubble")).containsText(" 2");
        assertThat(message("hello")).containsText("answered");
        assertThat(page.locator("#text")).isFocused();
    }

    @Test
    void aQuestionForAnAdminHasButtonsOnlyForTheAdminWhoIsLedToIt() {
        openAsAdmin();
        Page admin = page;
        page = newTab(Screen.PHONE);
        openAs(ServedGateway.CLIENT_TOKEN);

        start("hello").ask(Question.approval("May I?", "rm -r build").forAdmin());

        assertThat(page.locator(".question")).containsText("Only an admin can answer.");
        assertThat(page.locator(".question .actions")).hasCount(0);
        admin.getByText("1 question for you").click();
        admin.locator(".question .actions").getByText("Deny").click();
        assertThat(answers()).hasText("Approved: false");
    }
}
