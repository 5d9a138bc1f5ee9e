package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadingTest extends ImessageFixture {
    @BeforeEach
    void connect() throws Exception {
        context.start(channel);
    }

    @Test
    void aGroupAddressesTheBotByNameReplyOrCommand() throws Exception {
        String own =
                ((SendResult.Sent) channel.send(message(FakeImsg.GROUP, "hi").build())).messageId();
        Stream.of("@laneway, one", "Laneway", "/stop").forEach(text -> imsg.receiveInGroup(USER, text));
        String others = imsg.receiveInGroup(2, "Laneways are narrow");
        for (String quoted : List.of(own, others)) {
            imsg.receive(
                    USER,
                    "why",
                    Map.of("chat_guid", FakeImsg.GROUP, "is_group", true, "thread_originator_guid", quoted));
        }

        assertThat(offered()).containsExactly("one", "Laneway", "/stop", "Laneways are narrow", "why", "why");
        assertThat(context.accepted())
                .extracting(InboundMessage::isAddressed)
                .containsExactly(true, true, true, false, true, false);
    }

    @Test
    void aTextMessageIsLeftAloneSinceItsSenderMayBeForged() throws Exception {
        imsg.receive(USER, "forged", Map.of("chat_guid", "SMS;-;" + FakeImsg.number(USER)));

        assertThat(offered()).isEmpty();
    }

    @Test
    void anAddressIsInLowerCaseAndALinksPreviewIsNoFile() throws Exception {
        Map<String, Object> preview = imsg.file("A1.pluginPayloadAttachment", "", new byte[1]);
        imsg.receive(USER, "https://example.org", Map.of("sender", "Ana@Example.org", "attachments", List.of(preview)));

        InboundMessage message = context.awaitAccepted(1).getFirst();
        assertThat(message.sender().id()).isEqualTo("ana@example.org");
        assertThat(message.leftOut()).isEmpty();
    }
}
