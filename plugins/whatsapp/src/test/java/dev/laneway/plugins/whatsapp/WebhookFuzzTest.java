package dev.laneway.plugins.whatsapp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

class WebhookFuzzTest extends WhatsappFixture {
    private static final String BODY = """
            {"entry":[{"changes":[{"field":"messages","value":{"metadata":{"phone_number_id":"%s"},
             "contacts":[{"wa_id":"1555","user_id":"US.1","profile":{"name":"Ana"}}],%s}}]}]}""";
    private static final List<String> SAMPLES = """
            "messages":[{HEAD,"type":"text","text":{"body":"/queue hi"},"context":{"from":"1","id":"wamid.0"}}]
            "messages":[{HEAD,"group_id":"g","type":"image","image":{"id":"5","mime_type":"image/png","caption":"@1 look"}}]
            "messages":[{HEAD,"type":"interactive","interactive":{"button_reply":{"id":"/approve 7"}}}]
            "messages":[{HEAD,"type":"edit","edit":{"original_message_id":"wamid.1","message":{"type":"text","text":{"body":"a"}}}}]
            "messages":[{HEAD,"type":"revoke","revoke":{"original_message_id":"wamid.1"}}]
            "statuses":[{"id":"wamid.№","status":"failed","timestamp":"1","biz_opaque_callback_data":"laneway key whatsapp 1555","errors":[{"code":131047,"title":"Late"}]}]""".replace(
                    "HEAD",
                    "\"from\":\"1555\",\"from_user_id\":\"US.1\",\"id\":\"wamid.№\",\"timestamp\":\"1800000000\"")
            .lines()
            .map(part -> BODY.formatted(FakeWhatsapp.NUMBER_ID, part))
            .toList();

    @Test
    void aRequestIsReadRefusedOrSetAsideInPlainWords() throws Exception {
        assertThat(Fuzz.run(500, mutator -> mutator.jsonOrWorse(mutator.numbered(SAMPLES)), this::statusOf))
                .containsExactly("200", "400");

        assertThat(context.accepted()).isNotEmpty();
        assertThat(context.events()).hasAtLeastOneElementOfType(ChannelEvent.SendFailed.class);
        assertThat(context.inbox().setAside())
                .map(event -> event.failure().toString())
                .allMatch(problem -> problem.startsWith("java.lang.IllegalArgumentException: "));
    }

    @Test
    void aMessageThatNoInboxCouldHoldCostsOnlyItself() throws Exception {
        String message = "{\"from\":\"1555\",\"id\":\"%s\",\"type\":\"text\",\"text\":{\"body\":\"%s\"}}";
        String both = message.formatted("a", "x".repeat(InboxEvent.MAX_LENGTH)) + "," + message.formatted("b", "hi");

        deliver(BODY.formatted(FakeWhatsapp.NUMBER_ID, "\"messages\":[" + both + "]"));

        assertThat(context.accepted()).map(InboundMessage::text).containsExactly("hi");
    }

    private String statusOf(String body) throws Exception {
        int status = channel.handle(
                        signed(FakeWhatsapp.APP_SECRET, body).body(body).build())
                .status();
        context.awaitUntil("an empty inbox", any -> context.inbox().waiting().isEmpty());
        return Integer.toString(status);
    }
}
