package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void aTextMessageIsAlsoLeftAloneInAChatThatNamesNoService() throws Exception {
        Stream.of("SMS", "RCS", "iMessage").forEach(service -> imsg.receiveBy(service, USER, "by " + service));

        assertThat(offered()).containsExactly("by iMessage");
    }

    @Test
    void onlyTheFilesOfMessagesAreRead(@TempDir Path directory) throws Exception {
        Path outside = Files.writeString(directory.resolve("private.txt"), "private");
        Path attachments = Files.createDirectories(directory.resolve("Library/Messages/Attachments"));
        Path link = Files.createSymbolicLink(attachments.resolve("link.txt"), outside);
        for (Path path : List.of(outside, link, attachments.resolve("../../../private.txt"))) {
            Map<String, Object> file = new HashMap<>(imsg.file("a.png", "image/png", new byte[7]));
            file.put("original_path", path.toString());
            imsg.receive(USER, "look", Map.of("attachments", List.of(file)));
        }

        for (InboundMessage message : context.awaitAccepted(3)) {
            assertThatThrownBy(message.attachments().getFirst()::bytes).isInstanceOf(DownloadException.class);
        }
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
