package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What depends on the engine more than on a channel, and so is tried on two platforms only. */
abstract class OnBotPlatforms<P extends Platform> extends OnEveryPlatform<P> {
    OnBotPlatforms(P platform) {
        super(platform);
    }

    @Test
    void aStrangerIsPairedAndGetsAFirstReply() throws Exception {
        echo();
        program.set(platform.key("allowFrom"), List.of());
        serve();
        platform.say("hello");
        eventually(() -> assertThat(platform.texts()).hasSize(1));
        Matcher command = Pattern.compile("laneway pair approve (\\w+)")
                .matcher(platform.texts().getFirst());
        assertThat(command.find()).isTrue();

        assertThat(program.run("pair", "approve", command.group(1))).contains(Platform.USER);
        eventually(() -> assertThat(platform.texts()).hasSize(2));
        platform.say("hello again");

        eventually(() -> assertThat(platform.texts()).hasSize(3).endsWith("re: hello again"));
        assertThat(model.requests()).hasSize(1);
    }

    @Test
    @Tag("e2e")
    void blockStreamingSendsEachFinishedBlock() throws Exception {
        program.set(platform.key("streaming"), "block");
        serve();
        platform.say("start");
        String paragraph = "word ".repeat(250).strip();

        Exchange exchange = model.next().stream(paragraph + "\n\nThe rest");
        awaitTexts(paragraph);
        exchange.answer(" follows.");

        awaitFinalTexts(paragraph, "The rest follows.");
    }

    @Test
    @Tag("e2e")
    void aRateLimitOutlastsARestart() throws Exception {
        echo();
        platform.rateLimitNextSend(20);
        serve();
        platform.say("hello");
        eventually(() -> assertThat(admin.call("outbox.list", Map.of()).findValues("problem"))
                .isNotEmpty());

        killAndRestart();

        awaitFinalTexts("re: hello");
        List<Instant> sends = platform.sendTimes();
        assertThat(sends).hasSize(2);
        assertThat(Duration.between(sends.getFirst(), sends.getLast()).plusMillis(10))
                .isGreaterThan(Duration.ofSeconds(20));
    }

    @Test
    @Tag("e2e")
    void aCronJobDeliversToAChat() throws Exception {
        String chat = platform.id() + ":" + platform.chat();
        program.set(
                "cron.jobs", List.of(Map.of("id", "news", "every", "2s", "prompt", "Any news?", "deliverTo", chat)));
        openChat();
        serve();

        Exchange firing = model.next();
        firing.answer("None.");

        assertThat(firing.request().freshInput()).contains("Any news?");
        awaitTexts("None.");
    }

    /** Makes the chat exist on the platform, with nothing in it that the bot would answer. */
    abstract void openChat();
}
