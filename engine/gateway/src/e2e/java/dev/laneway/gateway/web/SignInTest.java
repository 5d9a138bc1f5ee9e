package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SignInTest extends PageTest {
    @Test
    void aWrongTokenIsNamedAndTheRightOneSignsIn() {
        serve("");
        page.navigate(gateway.url() + "#token=wrong");
        assertThat(page.locator("#sign-in-problem")).containsText("does not know that token");
        Assertions.assertThat(page.url()).doesNotContain("token");
        checkLooks("sign-in");

        page.keyboard().type(" " + ServedGateway.ADMIN_TOKEN + " \n");

        assertThat(page.locator("#text")).isFocused();
        assertThat(page.locator("#transcript")).containsText("No need to wait your turn");
        checkLooks("welcome");
    }

    @Test
    void anOldLinkLeavesAWorkingSignInAlone() {
        openAsAdmin();
        // In one task, so that the page hears of the first change only after the second has been made.
        page.evaluate("location.hash = 'session=notes'; location.hash = 'token=old'");
        assertThat(page.locator("#toast")).containsText("the link was ignored");
        assertThat(page.locator("#session-title")).hasText("notes");

        // The query makes the browser load the page anew.
        page.navigate(gateway.url() + "?again#token=old");

        assertThat(page.locator("#toast")).containsText("the link was ignored");
        start("still here");
    }

    @Test
    void anotherPersonsLinkShowsAndSendsNothingOfTheFirstsAndNoLiveView() {
        openAsAdmin();
        start("the admin's").answer("private");
        assertThat(answers()).hasText("private");
        gateway.close();
        assertThat(page.locator("#offline")).containsText("Disconnected");
        send("unsent");
        page.locator("#text").fill("typed");
        // Stands for a token that has been withdrawn, so that the admin's message is still unsent when the guest comes.
        page.evaluate("sessionStorage.removeItem('laneway.token')");
        page.navigate("about:blank");
        gateway.startAgain();

        page.navigate(gateway.url() + "#token=" + ServedGateway.CLIENT_TOKEN + "&view=live");

        assertThat(page.locator("#transcript")).containsText("No need to wait your turn");
        assertThat(page.locator("#text")).isEmpty();
        assertThat(page.locator("#views, #live")).hasCount(0);
        start("mine");
        Assertions.assertThat(agent.prompts()).containsExactly("the admin's", "mine");

        page.navigate(gateway.url() + "#token=" + ServedGateway.ADMIN_TOKEN);

        assertThat(page.locator(TRANSCRIPT).first()).hasText("the admin's");
        assertThat(message("unsent")).containsText("running");
        assertThat(page.locator("#text")).hasValue("typed");
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aDraftOutlastsAReloadButNothingOutlastsASignOut(Screen screen) {
        use(screen);
        openAsAdmin();
        page.locator("#text").fill("half a thought");
        pickMode("collect");
        page.locator("#files").setInputFiles(new FilePayload("a.txt", "text/plain", new byte[] {'a'}));
        assertThat(page.locator("#attachments")).containsText("a.txt");

        page.reload();

        assertThat(page.locator("#text")).hasValue("half a thought");
        assertThat(page.locator("#mode")).hasValue("collect");
        assertThat(page.locator("#attachments")).containsText("a.txt");

        gateway.close();
        assertThat(page.locator("#offline")).containsText("Disconnected");
        send("unsent");
        page.locator("#text").fill("typed");
        // The page may connect at any moment once the gateway is back, so the sign-out must not need it.
        page.route(gateway.url(), route -> {
            gateway.startAgain();
            route.resume();
        });
        button("Sign out").click();

        assertThat(page.locator("#token")).isFocused();
        Assertions.assertThat(page.evaluate("sessionStorage.length")).isEqualTo(0);
        page.keyboard().type(ServedGateway.ADMIN_TOKEN + "\n");
        assertThat(page.locator("#transcript")).containsText("No need to wait your turn");
        assertThat(page.locator("#text")).isEmpty();
    }
}
