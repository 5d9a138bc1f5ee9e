package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What cron jobs and heartbeats post, and what the model then knows of it. */
@Tag("e2e")
class BackgroundPostsTest extends WithPlatform<Telegram> {
    private static final String CHAT = "telegram:" + Platform.USER;
    private static final long OTHER = 4712;

    BackgroundPostsTest() throws IOException {
        super(new Telegram(new FakeTelegram()));
    }

    @BeforeEach
    void addJob() {
        program.set("cron.jobs", List.of(Map.of("id", "weather", "every", "1d", "prompt", "Rain?", "deliverTo", CHAT)));
        // The platform knows the chat, but the gateway has had no message from it.
        platform.fake()
                .direct(Telegram.CHAT)
                .with("from", Map.of("id", 1, "is_bot", true, "first_name", "Bot"))
                .send("ignored");
    }

    @Test
    void aHeartbeatPostsItsAlertAndNothingOfItsAllClear() throws Exception {
        program.set("agents.defaults.heartbeat", Map.of("every", "1s", "deliverTo", CHAT))
                .set(platform.key("streaming"), "block");
        serve();
        String alert = "The disk is full, so I cannot say HEARTBEAT_OK.";

        model.next().stream("All quiet.\n\n").answer("HEARTBEAT_OK");
        model.next().answer("**HEARTBEAT_OK** - nothing to report.");
        model.next().answer(alert);

        // A chat's replies go out in order, so an all-clear would stand before this.
        awaitTexts(alert);
    }

    @Test
    void aCronJobsPostOutlastsAKillAndReachesItsOwnChatsModelOnce() throws Exception {
        program.set(platform.key("allowFrom"), List.of(Platform.USER, Long.toString(OTHER)));
        serve();
        post("Rain at 5");
        killAndRestart();

        platform.fake().direct(OTHER).send("news?");
        assertThat(answered().request().body().toString()).contains("news?").doesNotContain("Rain at 5");
        platform.say("where?");
        assertThat(answered().request().freshInput()).containsSubsequence("weather", "Rain at 5", "where?");
        platform.say("thanks");
        assertThat(answered().request().body().toString()).contains("thanks").containsOnlyOnce("Rain at 5");
    }

    @Test
    void longPostsLeaveASmallModelRoomForTheQuestion() throws Exception {
        program.set("runtimes.llm.contextTokens", 2000);
        serve();
        post("First. " + "雨".repeat(3000));
        post("Second. " + "雨".repeat(3000));

        platform.say("where?");

        assertThat(answered().request().freshInput()).containsSubsequence("1 earlier post", "Second. 雨", "where?");
    }

    private void post(String text) throws InterruptedException {
        admin.call("cron.run", Map.of("id", "weather"));
        model.next().answer(text);
        eventually(() -> assertThat(platform.texts()).contains(text));
        admin.awaitIdle();
    }

    private Exchange answered() throws InterruptedException {
        Exchange exchange = model.next();
        exchange.answer("So.");
        admin.awaitIdle();
        return exchange;
    }
}
