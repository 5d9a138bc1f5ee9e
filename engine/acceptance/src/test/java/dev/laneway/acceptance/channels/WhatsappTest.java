package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WhatsappTest extends OnEveryPlatform<Whatsapp> {
    private final FakeWhatsapp whatsapp = platform.fake();

    WhatsappTest() throws IOException {
        super(new Whatsapp(new FakeWhatsapp()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, "(possible repeat)\n" + second, third);
    }

    @Test
    @Tag("e2e")
    void aRateLimitIsWaitedOutAndAReplyThatFailsLaterIsListedWithItsReason() throws Exception {
        echo();
        whatsapp.on("text").answer(Answer.error(400, 130429, "Rate limit hit"));
        serve();
        platform.say("hello");
        awaitFinalTexts("re: hello");

        whatsapp.deliveries()
                .add(Notifications.status(whatsapp.messages(Whatsapp.NUMBER).getFirst(), "failed"));

        eventually(() ->
                assertThat(admin.call("outbox.list", Map.of()).path("replies")).hasSize(1));
        JsonNode reply = admin.call("outbox.list", Map.of()).at("/replies/0");
        assertThat(reply.toString()).contains("undelivered", "re: hello", "131047");
    }
}
