package dev.laneway.plugins.whatsapp;

import static dev.laneway.plugins.whatsapp.fake.FakeWhatsapp.NUMBER;
import static dev.laneway.plugins.whatsapp.fake.FakeWhatsapp.NUMBER_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadingTest extends WhatsappFixture {
    private static final byte[] BYTES = {1, 2, 3};

    @Test
    void theChallengeIsAnsweredOnlyForTheVerifyToken() throws Exception {
        assertThat(verify("subscribe", FakeWhatsapp.VERIFY_TOKEN)).isEqualTo(WebhookResponse.text(200, "1158201444"));
        assertThat(verify("subscribe", "guess").status()).isEqualTo(403);
        assertThat(verify("unsubscribe", FakeWhatsapp.VERIFY_TOKEN).status()).isEqualTo(403);
        assertThat(channel.handle(WebhookRequest.builder("GET").build()).status())
                .isEqualTo(403);
        assertThat(channel.handle(WebhookRequest.builder("POST").body("{}").build())
                        .status())
                .isEqualTo(401);
    }

    @Test
    void threeMessagesInTwoEntriesArriveOnceEachInTheOrderOfSendingAfterOneCommit() throws Exception {
        JsonNode first = whatsapp.from(USER).with("timestamp", "100").text("one");
        JsonNode second = whatsapp.from(USER).with("timestamp", "101").text("two");
        JsonNode third = whatsapp.from(USER).with("timestamp", "102").text("three");

        deliver(Notifications.body(
                Notifications.messages(NUMBER_ID, third, first), Notifications.messages(NUMBER_ID, second)));

        assertThat(context.inbox().puts()).isOne();
        deliver(Notifications.of(second, first));
        assertThat(context.accepted()).map(InboundMessage::text).containsExactly("one", "two", "three");
        assertThat(context.accepted().getFirst().sentAt()).contains(Instant.ofEpochSecond(100));
    }

    @Test
    void otherNumbersOtherFieldsAndGoodNewsCostNoCommit() throws Exception {
        channel.send(reply(USER, "hello").build());

        deliver(Notifications.body(
                Notifications.messages("999", whatsapp.from(USER).text("elsewhere"))));
        deliver(Notifications.of(whatsapp.from(USER).text("old"))
                .replace("\"field\":\"messages\"", "\"field\":\"history\""));
        deliver(Notifications.status(whatsapp.messages(USER).getFirst(), "read"));

        assertThat(context.inbox().puts()).isZero();
    }

    @Test
    void aFailureAfterARestartNamesItsSendAndItsReason() throws Exception {
        channel.send(reply(USER, "hello").build());
        context.stop(channel);
        context.start(channel);
        String failed = Notifications.status(whatsapp.messages(USER).getFirst(), "failed");

        deliver(failed.replace("laneway key-1", "another program's"));
        deliver(failed);

        assertThat(context.events()).hasSize(1);
        ChannelEvent.SendFailed failure = context.awaitEvent(ChannelEvent.SendFailed.class);
        assertThat(failure.idempotencyKey()).isEqualTo("key-1");
        assertThat(failure.detail()).contains("131047", "has not written for 24 hours", "More than 24 hours");
    }

    @Test
    void aPersonIsTheSameSenderWithTheirNumberAndWithout() throws Exception {
        InboundMessage open = receive(whatsapp.from(USER).text("one"));
        InboundMessage withheld =
                receive(whatsapp.from(USER).withholdingNumber().text("two"));

        assertThat(open.sender())
                .isEqualTo(new Sender(FakeWhatsapp.scopedId(USER), "Person 4711"))
                .isEqualTo(withheld.sender());
        assertThat(open.senderAliases()).containsExactly(USER, "+" + USER);
        assertThat(withheld.senderAliases()).isEmpty();
        channel.send(reply(withheld.route("whatsapp").chat(), "hello").build());
        assertThat(whatsapp.messages(USER).getFirst().post().has("recipient")).isTrue();
    }

    @Test
    void withoutAScopedIdTheNumberIsTheSender() throws Exception {
        deliver(Notifications.of(whatsapp.from(USER).text("one")).replace("user_id", "unknown"));

        assertThat(context.accepted().getFirst().sender().id()).isEqualTo(USER);
    }

    @Test
    void aMalformedMessageIsSetAsideAndItsNeighbourRuns() throws Exception {
        deliver(Notifications.of(
                whatsapp.from(USER)
                        .with("id", List.of())
                        .with("timestamp", "soon")
                        .text("one"),
                whatsapp.from(USER).text("two")));

        assertThat(context.inbox().setAside()).hasSize(1);
        assertThat(context.accepted()).map(InboundMessage::text).containsExactly("two");
    }

    @Test
    void stopPassesAFullInboxAndTheRequestIsStillNotConfirmed() {
        context.inbox().failPuts(true);

        assertThatIOException()
                .isThrownBy(() -> deliver(Notifications.of(
                        whatsapp.from(USER).text("this/that"),
                        whatsapp.from(USER).text("/stop"))));

        assertThat(context.accepted()).map(InboundMessage::text).containsExactly("/stop");
    }

    @Test
    void aQuoteOfTheBotHasItsTextAndAPressIsNoQuote() throws Exception {
        channel.send(reply(USER, "Tea?")
                .buttons(List.of(new Button("Approve", "/approve a")))
                .build());
        var question = whatsapp.messages(USER).getFirst();

        assertThat(receive(whatsapp.from(USER).quoting(NUMBER, question.id()).text("why"))
                        .quote())
                .contains(new InboundMessage.Quote("Shop", "Tea?", question.id(), List.of()));
        assertThat(receive(whatsapp.from(USER).press(question, "Approve")).quote())
                .isEmpty();
    }

    @Test
    void aGroupsMessageIsAddressedByAMentionAReplyOrAKnownCommand() throws Exception {
        for (String text : List.of("@" + NUMBER + ", /stop", "ask @+" + NUMBER, "/STOP", "/etc", "@" + NUMBER + "1")) {
            receive(whatsapp.from(USER).inGroup().text(text));
        }
        receive(whatsapp.from(USER).inGroup().quoting(NUMBER, "wamid.X").text("why"));
        receive(whatsapp.from(USER).inGroup().forwarded().text("@" + NUMBER + " hello"));

        assertThat(context.accepted())
                .filteredOn(InboundMessage::isAddressed)
                .map(InboundMessage::text)
                .containsExactly("/stop", "ask @+" + NUMBER, "/STOP", "why");
    }

    @Test
    void photosThatFollowEachOtherCloselyAreAnAlbum() throws Exception {
        InboundMessage first = photoAt(100);
        InboundMessage second = photoAt(103);
        InboundMessage later = photoAt(120);
        InboundMessage text =
                receive(whatsapp.from(USER).with("timestamp", "120").text("and"));
        InboundMessage afterText = photoAt(121);

        assertThat(second.album()).isEqualTo(first.album()).contains(first.id());
        assertThat(later.album()).contains(later.id());
        assertThat(text.album()).isEmpty();
        assertThat(afterText.album()).contains(afterText.id());
    }

    @Test
    void aGroupsPhotosByTwoPeopleAreNoAlbum() throws Exception {
        InboundMessage first =
                receive(whatsapp.from(USER).inGroup().with("timestamp", "100").photo("", BYTES));
        InboundMessage second = receive(
                whatsapp.from("15550104712").inGroup().with("timestamp", "100").photo("", BYTES));

        assertThat(second.album()).isNotEqualTo(first.album());
    }

    @Test
    void whatNoAgentCanReadIsNamedAndAReactionIsNoMessage() throws Exception {
        deliver(Notifications.of(whatsapp.from(USER).content("reaction", Map.of("message_id", "x", "emoji", "👍"))));
        assertThat(context.offers()).isEmpty();

        InboundMessage voice = receive(whatsapp.from(USER).voiceNote(BYTES));
        assertThat(voice.otherFiles().getFirst().name()).isEqualTo("audio.ogg");
        assertThat(voice.otherFiles().getFirst().bytes()).isEqualTo(BYTES);
        assertThat(receive(whatsapp.from(USER).content("location", Map.of("latitude", 1)))
                        .leftOut())
                .containsExactly("locations");
        assertThat(receive(whatsapp.from(USER).content("unsupported", Map.of())).leftOut())
                .containsExactly("messages of this kind");
    }

    @Test
    void anEditOrAReactionThatMetaCallsUnsupportedIsNoMessage() throws Exception {
        for (String type : List.of("edit", "reaction", "pin", "keep_in_chat", "poll_update")) {
            deliver(Notifications.of(whatsapp.from(USER).content("unsupported", Map.of("type", type))));
        }
        assertThat(context.offers()).isEmpty();

        assertThat(receive(whatsapp.from(USER).content("unsupported", Map.of("type", "poll_creation")))
                        .leftOut())
                .containsExactly("messages of this kind");
    }

    @Test
    void theTokenFollowsNeitherAnAddressNorARedirectToAnotherServer() throws Exception {
        Attachment photo = photoAt(1).attachments().getFirst();
        try (FakeWhatsapp other = new FakeWhatsapp()) {
            String elsewhere = other.origin() + "/attachments/?mid=1";
            whatsapp.on("lookup").answer(Answer.json(200, Map.of("url", elsewhere)));
            assertThatThrownBy(photo::bytes).hasMessageContaining("must not get the token");

            whatsapp.on("download").answer(new Answer(302, Map.of("Location", elsewhere), ByteBuffer.allocate(1)));
            assertThatThrownBy(photo::bytes).hasMessageContaining("302");

            assertThat(other.calls("download")).isEmpty();
        }
    }

    @Test
    void aPageAnExpiredIdAndAnOversizedFileAreNotTakenForTheFile() throws Exception {
        Attachment photo = photoAt(1).attachments().getFirst();

        whatsapp.on("lookup").answer(Answer.error(400, 100, "No such object"));
        assertThatThrownBy(photo::bytes).isInstanceOf(DownloadException.class).hasMessageContaining("No such object");
        whatsapp.on("lookup").answer(Answer.json(200, Map.of("file_size", "99000000")));
        assertThatThrownBy(photo::bytes).hasMessageContaining("over 20 MiB");
        assertThat(whatsapp.calls("download")).isEmpty();
        whatsapp.on("download").answer(Answer.page(200));
        assertThatThrownBy(photo::bytes).hasMessageContaining("web page");

        assertThat(photo.bytes()).isEqualTo(BYTES);
    }

    private InboundMessage photoAt(int second) throws Exception {
        return receive(whatsapp.from(USER).with("timestamp", "" + second).photo("", BYTES));
    }

    private WebhookResponse verify(String mode, String token) throws Exception {
        return channel.handle(WebhookRequest.builder("GET")
                .query("hub.mode", mode)
                .query("hub.verify_token", token)
                .query("hub.challenge", "1158201444")
                .build());
    }
}
