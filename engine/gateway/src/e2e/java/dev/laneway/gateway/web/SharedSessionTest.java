package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.laneway.core.admission.Submission;
import dev.laneway.gateway.home.Home;
import dev.laneway.sdk.Route;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A client and the admin in one session. The helpers act on the admin's tab. */
class SharedSessionTest extends PageTest {
    private Page guest;
    private PuppetAgent.Run run;

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aDoubleClickCancelsOneMessageNoRowMovesAndItsSenderIsTold(Screen screen) {
        meetOn(screen);
        BoundingBox aimedAt = button("Cancel: third").boundingBox();

        button("Cancel: third").dblclick();

        assertThat(queued("third")).containsText("cancelled");
        Assertions.assertThat(button("Cancel: third").boundingBox().y).isEqualTo(aimedAt.y);
        // Too slow to be part of the double click.
        page.mouse().click(aimedAt.x + 5, aimedAt.y + 5);
        assertThat(guest.locator("#transcript")).containsText("An admin cancelled");
        pointAway();
        assertThat(page.locator("#queue .summary")).hasText(inOrder("second", "fourth"));
        run.answer("one");
        agent.given("second").answer("two");
        agent.given("fourth");
    }

    @Test
    void eachMessageShowsItsSender() {
        meetOn(Screen.DESKTOP);
        send("/queue list");

        assertThat(page.locator("#transcript .sender")).hasText(inOrder("guest", "You"));
        assertThat(guest.locator("#transcript .sender")).hasText(inOrder("You", "admin"));
        assertThat(queued("second")).containsText("guest");
        checkLooks("shared");
    }

    @Test
    void messagesOfTwoChatsThatHaveTheSameIdAreBothShownInTheirPlaces() {
        openAsAdmin();
        sendFrom("north", "1", "first");
        sendFrom("north", "2", "second");
        sendFrom("south", "1", "third");

        assertThat(page.locator(TRANSCRIPT))
                .hasText(inOrder("first", "re: first", "second", "re: second", "third", "re: third"));
        assertEqualsAReload();
    }

    private void sendFrom(String chat, String id, String text) {
        gateway.engine()
                .send(Submission.to("agent:main:main", text)
                        .route(Route.of(Home.LOCAL_CHANNEL, chat))
                        .id(id)
                        .build());
        agent.given(text).answer("re: " + text);
        assertThat(message(text)).containsText("answered");
    }

    private void meetOn(Screen screen) {
        serve("");
        openAs(ServedGateway.CLIENT_TOKEN);
        run = start("first");
        pickMode("followup");
        List.of("second", "third", "fourth").forEach(this::send);
        assertThat(queued("fourth")).isVisible();
        guest = page;
        page = newTab(screen);
        openAs(ServedGateway.ADMIN_TOKEN + "&session=agent:main:webchat:guest:main");
    }
}
