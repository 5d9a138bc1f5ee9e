package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TelegramTest extends OnBotPlatforms<Telegram> {
    private static final long FORUM = -1001234567890L;

    private final FakeTelegram telegram = platform.fake();

    TelegramTest() throws IOException {
        super(new Telegram(new FakeTelegram()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, "(possible repeat)\n" + second, third);
    }

    @Override
    void openChat() {
        telegram.direct(Telegram.CHAT)
                .with("from", Map.of("id", 1, "is_bot", true, "first_name", "Bot"))
                .send("ignored");
    }

    @Test
    @Tag("e2e")
    void aKillBetweenAdmittingAndConfirmingRepeatsNothing() throws Exception {
        echo();
        serve();
        eventually(() -> assertThat(telegram.hasOpenPoll()).isTrue());
        Fault<?, ?> confirmation = telegram.on("getUpdates")
                .where(poll -> !Set.of("", "0").contains(poll.parameter("offset")))
                .hold();
        platform.say("hello");
        confirmation.awaitHit();
        awaitFinalTexts("re: hello");
        assertThat(telegram.unconfirmedUpdates()).isOne();

        killAndRestart();
        platform.say("again");

        awaitFinalTexts("re: hello", "re: again");
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    @Tag("e2e")
    void aLostConfirmationCostsOneMarkedRepeatAndNeverAThirdCopy() throws Exception {
        echo();
        platform.loseConfirmations(3);
        serve();
        platform.say("hello");

        awaitFinalTexts("re: hello", "(possible repeat)\nre: hello");
        assertThat(program.run("outbox", "list")).contains("undelivered");
    }

    @Test
    @Tag("e2e")
    void photosTooLargeForTheHeapFailOnlyTheirOwnTurn() throws Exception {
        echo();
        program.capHeap(96);
        serve();
        // Each is just small enough to be sent as it is.
        platform.sendAlbum("Look.", Collections.nCopies(5, Arrays.copyOf(Picture.png(1), 3_700_000)));
        eventually(() -> assertThat(platform.texts()).isNotEmpty());

        platform.say("hello");

        eventually(() -> assertThat(platform.texts()).hasSize(2));
        assertThat(platform.texts().getFirst()).contains("did not fit into memory");
        assertThat(platform.texts().getLast()).isEqualTo("re: hello");
    }

    @Test
    @Tag("e2e")
    void everyChunkStaysInItsTopicAndGeneralHasNone() throws Exception {
        model.follow(exchange -> exchange.answer("word ".repeat(1000)));
        program.set(platform.key("groups"), Map.of("\"" + FORUM + "\"", Map.of()));
        serve();
        Map<String, Object> forum = Map.of("id", FORUM, "type", "supergroup", "is_forum", true);

        telegram.group(FORUM, Telegram.CHAT).with("chat", forum).send("@laneway_bot in General");
        telegram.group(FORUM, Telegram.CHAT).with("chat", forum).topic(55).send("@laneway_bot in a topic");

        eventually(() -> assertThat(telegram.messages(FORUM)).hasSize(4));
        assertThat(telegram.calls("sendMessage"))
                .extracting(call -> call.parameter("chat_id"), call -> call.parameter("message_thread_id"))
                .containsOnly(tuple(Long.toString(FORUM), ""), tuple(Long.toString(FORUM), "55"));
        assertThat(telegram.messages(FORUM)).map(BotMessage::topic).containsExactlyInAnyOrder(0L, 0L, 55L, 55L);
    }
}
