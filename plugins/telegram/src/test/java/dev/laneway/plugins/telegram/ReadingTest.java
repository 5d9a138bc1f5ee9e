package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.Call;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.testkit.FakeChannelContext;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class ReadingTest extends TelegramFixture {
    @Test
    void aDirectMessageBelongsToTheBotsAccount() throws Exception {
        telegram.direct(USER).send("hello");
        InboundMessage message = receiveOne();

        assertThat(message.route("telegram"))
                .isEqualTo(new Route("telegram", "" + FakeTelegram.BOT_ID, "" + USER, null));
        assertThat(message.sender()).isEqualTo(new Sender("" + USER, "User " + USER));
        assertThat(message.isGroup()).isFalse();
    }

    @Test
    void theStartButtonAsksForHelp() throws Exception {
        telegram.direct(USER).send("/start");

        assertThat(receiveOne().text()).isEqualTo("/help");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "just chatting | false | just chatting",
                "@Laneway_Bot, /queue collect | true | /queue collect",
                "🙂 ask @laneway_bot | true | 🙂 ask @laneway_bot",
                "@laneway_bot | true | @laneway_bot",
                "@laneway_bot2 hi | false | @laneway_bot2 hi",
                "/status@LANEWAY_bot | true | /status@LANEWAY_bot",
                "/Stop | true | /Stop",
                "/roll | false | /roll",
                "/stop@other_bot | false | /stop@other_bot"
            })
    void inAGroupOnlyMentionsAndOurCommandsAreAddressed(String typed, boolean addressed, String text) throws Exception {
        telegram.group(GROUP, USER).send(typed);
        InboundMessage message = receiveOne();

        assertThat(message.isAddressed()).isEqualTo(addressed);
        assertThat(message.text()).isEqualTo(text);
    }

    @Test
    void aReplyToTheBotIsAddressedAndQuotedButIsNoTopic() throws Exception {
        telegram.group(FORUM, USER).replyToBot(3, "It is 42.").send("why?");
        InboundMessage message = receiveOne();

        assertThat(message.isAddressed()).isTrue();
        assertThat(message.quote()).contains(new InboundMessage.Quote("Laneway", "It is 42.", "3", List.of()));
        assertThat(message.route("telegram").thread()).isNull();
    }

    @Test
    void aCommandForAnotherBotIsNotAddressedEvenAsAReply() throws Exception {
        telegram.group(GROUP, USER).replyToBot(3, "It is 42.").send("/stop@other_bot");

        assertThat(receiveOne().isAddressed()).isFalse();
    }

    @Test
    void aTopicThatTheBotOpenedDoesNotAddressIt() throws Exception {
        telegram.group(FORUM, USER).topic(55).send("chatting");
        InboundMessage message = receiveOne();

        assertThat(message.route("telegram").thread()).isEqualTo("55");
        assertThat(message.isAddressed()).isFalse();
        assertThat(message.quote()).isEmpty();
    }

    @Test
    void botsAnonymousSendersAndServiceMessagesAreConfirmedUnseen() throws Exception {
        telegram.group(GROUP, 8).with("from", Map.of("id", 8, "is_bot", true)).send("@laneway_bot hi");
        telegram.group(GROUP, USER).with("sender_chat", Map.of("id", GROUP)).send("@laneway_bot hi");
        telegram.group(GROUP, USER).with("new_chat_title", "New").send();
        engine.start(channel);

        assertThat(receiveAll()).isEmpty();
    }

    @Test
    void aLinkedPhraseShowsItsAddress() throws Exception {
        Object link = Map.of("type", "text_link", "offset", 5, "length", 4, "url", "https://example.org/a");
        telegram.direct(USER).with("entities", List.of(link)).send("read this now");

        assertThat(receiveOne().text()).isEqualTo("read this (https://example.org/a) now");
    }

    @Test
    void anAlbumOverTwoPollsKeepsItsIdItsPhotosAndItsCaptions() throws Exception {
        telegram.direct(USER).album("a").photo(new byte[] {1, 1}).send("first");
        telegram.direct(USER).album("a").photo(new byte[] {2, 2}).send();
        receiveOne();
        telegram.direct(USER).album("a").photo(new byte[] {3, 3}).send("third");
        List<InboundMessage> parts = receiveAll();

        assertThat(parts).allMatch(part -> part.album().equals(Optional.of("a")));
        assertThat(parts).extracting(InboundMessage::text).containsExactly("first", "", "third");
        assertThat(telegram.calls("getFile")).as("nothing is fetched unasked").isEmpty();
        assertThat(parts.getLast().attachments().getFirst().bytes()).containsExactly(3, 3);
    }

    @Test
    void whatCannotBeReadIsNamedAndNeverFetched() throws Exception {
        telegram.direct(USER).with("sticker", Map.of("file_id", "s")).send();
        telegram.direct(USER).document("a.zip", "application/zip", new byte[1]).send("see");
        telegram.direct(USER)
                .document("a.txt", "text/plain", new byte[Attachment.MAX_BYTES + 1])
                .send();
        engine.start(channel);

        assertThat(receiveAll())
                .allMatch(message -> message.attachments().isEmpty())
                .extracting(message -> message.unsupported().orElseThrow())
                .containsExactly("stickers", "files other than images, PDFs and text", "files over 20 MiB");
        assertThat(telegram.calls("getFile")).isEmpty();
    }

    @Test
    void aVoiceNoteIsKeptForFilters() throws Exception {
        telegram.direct(USER).voice(new byte[] {4, 2}).send();
        InboundMessage message = receiveOne();

        assertThat(message.attachments()).isEmpty();
        assertThat(message.leftOut()).singleElement().asString().startsWith("voice.ogg");
        assertThat(message.otherFiles()).extracting(Attachment::mediaType).containsExactly("audio/ogg");
        assertThat(message.otherFiles().getFirst().bytes()).containsExactly(4, 2);
    }

    @Test
    void theTimeAndWhatTelegramKnowsOfTheSenderComeAlong() throws Exception {
        telegram.group(GROUP, USER)
                .with("from", Map.of("id", USER, "first_name", "A", "username", "handle", "language_code", "pt"))
                .with("chat", Map.of("id", GROUP, "type", "group", "title", "Team"))
                .with("date", 1_700_000_000)
                .send("hello");
        InboundMessage message = receiveOne();

        assertThat(message.sentAt()).contains(Instant.ofEpochSecond(1_700_000_000));
        assertThat(message.attributes()).isEqualTo(Map.of("username", "handle", "language", "pt", "chatTitle", "Team"));
        assertThat(message.senderAliases()).as("a username can change hands").isEmpty();
    }

    @Test
    void aFailedDownloadSaysWhetherAndWhenToTryAgain() throws Exception {
        telegram.direct(USER).photo(new byte[2]).send("see");
        InboundMessage message = receiveOne();
        telegram.on("getFile").answer(Answer.rateLimited(1));
        telegram.on("file").answer(Answer.error(404, "Not Found"));
        FakeChannelContext fetching = new FakeChannelContext();
        fetching.answerWith(this::fetchFiles);
        Handover.settle(fetching, message);

        List<Call> tries = telegram.calls("getFile");
        assertThat(tries).hasSize(2);
        assertThat(tries.get(1).time()).isAfterOrEqualTo(tries.get(0).time().plusSeconds(1));
        assertThat(fetching.accepted().getFirst().unsupported()).contains("files that cannot be downloaded");
    }

    private Admission fetchFiles(InboundMessage message) {
        try {
            for (Attachment file : message.attachments()) {
                assertThat(file.bytes()).isNotEmpty();
            }
            return new Admission.Accepted();
        } catch (IOException e) {
            LoggerFactory.getLogger(getClass()).info("The engine could not fetch a file", e);
            return new Admission.TryLater(e.getMessage());
        }
    }
}
