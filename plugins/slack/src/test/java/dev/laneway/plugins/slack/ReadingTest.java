package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.Call;
import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboundMessage.Quote;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.testkit.Fault;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadingTest extends SlackFixture {
    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
    }

    @Test
    void bothEventsOfAMentionMakeOneMessageInEitherOrder() {
        slack.channel(USER).send(BOT + " one");
        slack.channel(USER).mentionFirst().send(BOT + ": two");

        assertThat(allTexts()).containsExactly("one", "two");
        assertThat(engine.offers()).hasSize(4);
        assertThat(engine.accepted()).allSatisfy(message -> {
            assertThat(message.route("slack")).isEqualTo(new Route("slack", FakeSlack.BOT, FakeSlack.CHANNEL, null));
            assertThat(message.groupAliases()).containsExactly(FakeSlack.TEAM);
        });
    }

    @Test
    void aMentionKeepsItsFilesWhicheverEventComesFirst() throws Exception {
        String first =
                slack.channel(USER).attach("a.png", "image/png", new byte[1]).send(BOT + " one");
        slack.channel(USER)
                .mentionFirst()
                .attach("b.png", "image/png", new byte[2])
                .send(BOT + " two");
        slack.channel(USER)
                .inThread(first)
                .mentionFirst()
                .attach("c.png", "image/png", new byte[3])
                .send(BOT + " three");

        assertThat(allTexts()).hasSize(3);
        assertThat(engine.accepted())
                .flatMap(InboundMessage::attachments)
                .map(file -> file.bytes().length)
                .containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aStopWaitsForNoLookUpOfFiles() {
        slack.channel(USER).mentionFirst().send(BOT + " /stop");

        assertThat(allTexts()).containsExactly("/stop");
        assertThat(slack.calls("conversations.replies")).isEmpty();
    }

    @Test
    void anEventThatIsFirstSeenAsARetryRuns() {
        slack.direct(USER).asRetry(1).send("again");

        assertThat(allTexts()).containsExactly("again");
    }

    @Test
    void aReplyThatIsAlsoSentToTheChannelRunsInItsThread() throws Exception {
        String thread =
                slack.channel("U8").attach("a.png", "image/png", new byte[3]).send("The build is red");
        slack.channel(USER).inThread(thread).with("subtype", "thread_broadcast").send(BOT + " why?");

        InboundMessage message = awaitMessage(1);
        assertThat(message.route("slack").thread()).isEqualTo(thread);
        Quote quote = message.quote().orElseThrow();
        assertThat(quote.senderName() + ": " + quote.text()).isEqualTo("Name of U8: The build is red");
        assertThat(quote.attachments().getFirst().bytes()).hasSize(3);
    }

    @Test
    void aLoginPageIsNotTakenForTheFile() throws Exception {
        slack.on("download").answer(Answer.loginPage());
        slack.direct(USER).attach("photo.png", "image/png", new byte[3]).send("look");

        Handover handover = new Handover(awaitMessage(1), InstantSource.system());
        assertThatThrownBy(() -> handover.nextOffer().attachments().getFirst().bytes())
                .hasMessageContaining("files:read");
        assertThat(handover.nextOffer().attachments()).isEmpty();
        assertThat(handover.nextOffer().unsupported()).contains("files that cannot be downloaded");
    }

    @Test
    void aWebPageThatSomebodySendsIsAFile() throws Exception {
        slack.direct(USER).attach("a.html", "text/html", "<p>".getBytes(UTF_8)).send("look");

        assertThat(awaitMessage(1).attachments().getFirst().text()).contains("<p>");
    }

    @Test
    void theTokenGoesToNoOtherServerByAnAddressOrARedirect() throws Exception {
        try (FakeSlack other = new FakeSlack()) {
            String elsewhere = other.apiUrl().replace("/api", "/download/F1");
            slack.on("download").answer(Answer.raw(302, Map.of("Location", elsewhere), "Found"));
            slack.direct(USER).attach("a.png", "image/png", new byte[1]).send("redirected");
            slack.direct(USER)
                    .with("files", List.of(Map.of("name", "b.png", "mimetype", "image/png", "url_private", elsewhere)))
                    .send("external");

            for (InboundMessage message : engine.awaitAccepted(2)) {
                assertThatThrownBy(message.attachments().getFirst()::bytes).isInstanceOf(DownloadException.class);
            }
            assertThat(other.calls("download")).isEmpty();
        }
    }

    @Test
    void neitherARemoteFileNorAMethodOfTheWebApiIsFetched() throws Exception {
        String remote = slack.apiUrl().replace("/api", "/download/F1");
        slack.on("download").answer(Answer.raw(200, Map.of(), "text"));
        slack.direct(USER)
                .with(
                        "files",
                        List.of(
                                Map.of(
                                        "name",
                                        "a.txt",
                                        "mimetype",
                                        "text/plain",
                                        "is_external",
                                        true,
                                        "url_private",
                                        remote),
                                Map.of(
                                        "name",
                                        "b.txt",
                                        "mimetype",
                                        "text/plain",
                                        "url_private",
                                        slack.apiUrl() + "/auth.test")))
                .send("read these");

        assertThat(awaitMessage(1).attachments())
                .hasSize(2)
                .allSatisfy(file -> assertThatThrownBy(file::bytes).hasMessageContaining("not stored at Slack"));
        assertThat(slack.calls("download")).isEmpty();
        assertThat(slack.calls("auth.test")).hasSize(1);
    }

    @Test
    void onlyWhatAPersonMeansForTheBotIsStored() throws Exception {
        slack.channel(USER).send("chatter");
        slack.channel("U9").with("bot_id", "B9").send(BOT + " from a bot");
        slack.channel(USER).with("subtype", "channel_topic").send(BOT + " as a topic");
        slack.direct("USLACKBOT").send("a reminder");
        slack.sockets().deliver("slash_commands", Map.of("command", "/other"), 0);
        slack.sockets().deliver("events_api", Map.of("event", List.of(1)), 0);
        channel.send(OutboundMessage.builder(Route.of("slack", DIRECT), "its own", "key")
                .build());

        assertThat(allTexts()).isEmpty();
        assertThat(engine.inbox().stored()).isEmpty();
    }

    @Test
    void aReplyUnderTheBotsMessageNeedsNoMention() throws Exception {
        SendResult.Sent sent = (SendResult.Sent)
                channel.send(OutboundMessage.builder(Route.of("slack", FakeSlack.CHANNEL), "News", "key")
                        .build());
        slack.channel(USER).inThread(sent.messageId()).send("More?");

        assertThat(awaitMessage(1).isAddressed()).isTrue();
    }

    @Test
    void anEditThatAddsAMentionStartsNothing() {
        slack.edit(slack.channel(USER).send("hello"), BOT + " hello");

        assertThat(allTexts()).isEmpty();
    }

    @Test
    void anEditOfAThreadsFirstMessageStaysInTheChannel() throws Exception {
        String first = slack.direct(USER).send("at 5");
        slack.direct(USER).inThread(first).send("a reply");
        slack.edit(first, "at 6");

        assertThat(engine.awaitEvent(ChannelEvent.Edited.class)
                        .message()
                        .route("slack")
                        .thread())
                .isNull();
    }

    @Test
    void commandsAreTakenAsSlackLetsPeopleTypeThem() {
        List.of(BOT + " /stop", " /status", "!queue collect", BOT + " !New", BOT + " !important", "!unknown")
                .forEach(slack.channel(USER)::send);

        assertThat(allTexts()).containsExactly("/stop", "/status", "/queue collect", "/New", "!important");
    }

    @Test
    void theAgentReadsWhatTheSenderSaw() throws Exception {
        slack.direct(USER)
                .send("<@U8> <#C1|dev> <!here> <https://a.example/?a=1&amp;b=2|docs> <http://main.py|main.py>"
                        + " <mailto:a@b.example|a@b.example> a &lt; b &amp;lt; $1");

        assertThat(awaitMessage(1).text())
                .isEqualTo(
                        "@Name of U8 #dev @here docs (https://a.example/?a=1&b=2) main.py a@b.example a < b &lt; $1");
        assertThat(awaitMessage(1).sender()).isEqualTo(new Sender(USER, "Name of " + USER));
    }

    @Test
    void aForwardWithACommentIsAQuote() throws Exception {
        slack.direct(USER).share("Somebody", "Rain at five").send("Is that so?");

        assertThat(awaitMessage(1).text()).isEqualTo("Is that so?");
        assertThat(awaitMessage(1).quote()).contains(new Quote("Somebody", "Rain at five"));
    }

    @Test
    void anEventIsAcknowledgedBeforeAnyLookUpAndRunsWithoutOne() throws Exception {
        Fault<Call, Answer> lookUp = slack.on("users.info").hold();
        slack.direct(USER).send("hello");
        lookUp.awaitHit();
        await(() -> slack.sockets().unacknowledged() == 0);
        lookUp.abandon();

        assertThat(awaitMessage(1).sender()).isEqualTo(Sender.of(USER));
    }
}
