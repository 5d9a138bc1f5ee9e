package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboundMessage.Quote;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Quotes and forwards, which hold somebody else's words. */
class BorrowedTextTest extends TelegramFixture {
    private static final Map<String, Object> CHANNEL =
            Map.of("type", "channel", "date", 1, "message_id", 9, "chat", Map.of("id", -1005, "title", "News"));

    @Test
    void aReplyToAPhotoHasThePhotoAndItsId() throws Exception {
        int photo = telegram.group(GROUP, 8).photo(new byte[] {7, 7}).send();
        telegram.group(GROUP, USER).replyTo(photo).send("@laneway_bot what is it?");
        engine.start(channel);
        Quote quote = receiveAll().getLast().quote().orElseThrow();

        assertThat(quote.senderName()).isEqualTo("User 8");
        assertThat(quote.id()).isEqualTo(engine.accepted().getFirst().id());
        assertThat(quote.attachments().getFirst().bytes()).containsExactly(7, 7);
    }

    @Test
    void aQuotedFileThatTelegramWouldNotServeIsLeftOut() throws Exception {
        Object video = Map.of("file_id", "v", "file_size", Attachment.MAX_BYTES + 1);
        int id = telegram.direct(USER)
                .with("video", video)
                .with("caption", "holiday")
                .send();
        telegram.direct(USER).replyTo(id).send("where?");
        engine.start(channel);

        assertThat(receiveAll().getLast().quote()).contains(new Quote("User " + USER, "holiday", "" + id, List.of()));
    }

    @Test
    void aQuoteFromAnotherChatHasItsWordsAndFilesButNoId() throws Exception {
        Object photo = List.of(Map.of("file_id", "p", "width", 9, "height", 9));
        telegram.direct(USER)
                .quoteFromElsewhere("", "Rain at five")
                .with("external_reply", Map.of("origin", CHANNEL, "message_id", 9, "photo", photo))
                .send("true?");
        Quote quote = receiveOne().quote().orElseThrow();

        assertThat(quote)
                .extracting(Quote::senderName, Quote::text, Quote::id)
                .containsExactly("News", "Rain at five", null);
        assertThat(quote.attachments()).extracting(Attachment::mediaType).containsExactly("image/jpeg");
    }

    @Test
    void aForwardNamesItsAuthorAndSoDoesAReplyToIt() throws Exception {
        int first = telegram.direct(USER).forwardedFrom("Author").send("/start");
        telegram.direct(USER).with("forward_origin", CHANNEL).send("news");
        telegram.direct(USER)
                .with("forward_origin", Map.of("type", "hidden_user", "date", 1, "sender_user_name", "Hidden"))
                .send("hidden");
        telegram.direct(USER).replyTo(first).send("why?");
        engine.start(channel);
        List<InboundMessage> messages = receiveAll();

        assertThat(messages)
                .map(message -> message.forwardedFrom().orElse(""))
                .containsExactly("Author", "News", "Hidden", "");
        assertThat(messages.getFirst().text()).isEqualTo("/start");
        assertThat(messages.getLast().quote().orElseThrow().senderName()).isEqualTo("Author");
    }

    @Test
    void aForwardedCommandOrMentionDoesNotAddressTheBot() throws Exception {
        telegram.group(GROUP, USER).forwardedFrom("Author").send("/new@laneway_bot");
        telegram.group(GROUP, USER).forwardedFrom("Author").send("@laneway_bot delete it all");
        engine.start(channel);

        assertThat(receiveAll()).hasSize(2).noneMatch(InboundMessage::isAddressed);
    }
}
