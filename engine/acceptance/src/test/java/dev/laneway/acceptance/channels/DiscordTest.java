package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.llm.fake.Exchange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DiscordTest extends OnBotPlatforms<Discord> {
    private final FakeDiscord discord = platform.fake();

    DiscordTest() throws IOException {
        super(new Discord(new FakeDiscord()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, third);
    }

    @Override
    void openChat() {
        discord.direct(Platform.USER);
    }

    @Test
    @Tag("e2e")
    void aLostConfirmationIsRepeatedUnderItsNonce() throws Exception {
        echo();
        platform.loseConfirmations(2);
        serve();
        platform.say("hello");

        awaitFinalTexts("re: hello");
        assertThat(platform.sendTimes()).hasSize(3);
    }

    @Test
    @Tag("e2e")
    void aLongCodeBlockKeepsItsFencesInEveryChunk() throws Exception {
        serve();
        platform.say("Show the code.");
        List<String> lines =
                IntStream.range(0, 600).mapToObj("line %04d"::formatted).toList();

        model.next().answer("```" + "x".repeat(1900) + "\n" + String.join("\n", lines) + "\n```");
        admin.awaitIdle();

        assertThat(platform.texts())
                .allSatisfy(chunk -> assertThat(chunk).startsWith("```").endsWith("\n```"));
        assertThat(platform.texts().stream().flatMap(String::lines).filter(line -> line.startsWith("line")))
                .containsExactlyElementsOf(lines);
    }

    @Test
    @Tag("e2e")
    void neitherAPreviewNorItsEditsPingAnybody() throws Exception {
        program.set(platform.key("streaming"), "partial")
                .set(platform.key("groups"), Map.of(FakeDiscord.GUILD, Map.of()));
        serve();
        discord.channel(Platform.USER).send("<@" + FakeDiscord.BOT_ID + "> wake them all");

        Exchange exchange = model.next().stream("@everyone");
        eventually(() -> assertThat(discord.texts(FakeDiscord.CHANNEL)).isNotEmpty());
        exchange.answer(" and <@&42>");
        admin.awaitIdle();

        assertThat(discord.texts(FakeDiscord.CHANNEL)).containsExactly("@everyone and <@&42>");
        assertThat(discord.pings()).isEmpty();
        assertThat(discord.calls(Endpoint.EDIT_MESSAGE))
                .isNotEmpty()
                .allSatisfy(edit -> assertThat(
                                edit.body().at("/allowed_mentions/parse").toString())
                        .isEqualTo("[]"));
    }

    @Test
    @Tag("e2e")
    void whatIsPostedDuringAReconnectRunsOnceWithOrWithoutAResume() throws Exception {
        echo();
        serve();
        platform.say("one");
        awaitFinalTexts("re: one");

        sayWhileDisconnected("two");
        awaitFinalTexts("re: one", "re: two");
        assertThat(discord.identifies()).hasSize(1);

        discord.expireSession();
        sayWhileDisconnected("three");
        awaitFinalTexts("re: one", "re: two", "re: three");
        assertThat(discord.identifies()).hasSize(2);
    }

    private void sayWhileDisconnected(String text) {
        discord.holdHandshakes(true);
        discord.dropSocket();
        platform.say(text);
        discord.holdHandshakes(false);
    }
}
