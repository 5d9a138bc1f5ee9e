package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.testkit.Fault;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatchUpTest extends DiscordFixture {
    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
    }

    @Test
    void aRestartFetchesEveryPageBeforeAnyLiveMessage() throws Exception {
        List<String> texts = IntStream.range(0, 152).mapToObj(Integer::toString).toList();
        discord.direct(USER).send(texts.getFirst());
        awaitMessage(1);
        engine.stop(channel);
        texts.subList(1, 151).forEach(discord.direct(USER)::send);
        Fault<?, ?> history = discord.on(Endpoint.HISTORY).holdAnswer();
        startAnew();
        history.awaitHit();
        discord.direct(USER).send(texts.getLast());
        history.release();

        assertThat(awaitTexts(152)).isEqualTo(texts);
        assertThat(engine.accepted()).noneMatch(InboundMessage::isGroup);
    }

    @Test
    void aMessageThatIsBothFetchedAndLiveIsOfferedOnce() throws Exception {
        String id = discord.direct(USER).send("before");
        await(() -> cursors().containsValue(id));
        engine.stop(channel);
        Fault<?, ?> history = discord.on(Endpoint.HISTORY).hold();
        startAnew();
        history.awaitHit();
        discord.direct(USER).send("both");
        history.release();
        awaitMessage(2);
        discord.direct(USER).send("after");

        assertThat(awaitTexts(3)).containsExactly("before", "both", "after");
        assertThat(engine.offers()).hasSize(3);
    }

    @Test
    void aFetchedMessageHasTheRouteOfALiveOne() throws Exception {
        discord.thread(THREAD, USER).send(BOT + " live");
        InboundMessage live = awaitMessage(1);
        engine.stop(channel);
        discord.thread(THREAD, USER).send("<@&" + FakeDiscord.BOT_ROLE + "> missed");
        discord.on(Endpoint.HISTORY).answer(Answer.error(500, 0, "Internal Server Error"));
        discord.on(Endpoint.CHANNEL).answer(Answer.rateLimited(0.1, false));
        startAnew();
        InboundMessage missed = awaitMessage(2);

        assertThat(missed)
                .usingRecursiveComparison()
                .ignoringFields("id", "text", "sentAt")
                .isEqualTo(live);
        assertThat(missed.text()).isEqualTo("missed");
    }

    @Test
    void theFirstMessageOfAConversationSurvivesAStopBeforeItIsStored() throws Exception {
        engine.inbox().failPuts(true);
        discord.direct(USER).send("first");
        discord.direct(USER).send("second");
        engine.awaitUntil("a put", context -> context.inbox().puts() > 0);
        engine.stop(channel);
        engine.inbox().failPuts(false);
        startAnew();

        assertThat(awaitTexts(2)).containsExactly("first", "second");
    }

    @Test
    void aFullInboxLosesAndReordersNothingHoweverMuchWaits() throws Exception {
        engine.answerWith(message -> message.isGroup() ? new Admission.Ignored("") : new Admission.Accepted());
        engine.inbox().failPuts(true);
        List<String> texts = IntStream.range(0, Intake.MAX_BACKLOG + 20)
                .mapToObj(Integer::toString)
                .toList();
        discord.direct(USER).send(texts.getFirst());
        engine.awaitUntil("a put", context -> context.inbox().puts() > 0);
        texts.stream().skip(1).forEach(discord.direct(USER)::send);
        discord.channel(USER).send("another channel is not held up");
        engine.awaitUntil(
                "the other channel",
                context -> context.offers().stream()
                        .anyMatch(offer -> offer.message().isGroup()));
        engine.inbox().failPuts(false);

        assertThat(awaitTexts(texts.size())).isEqualTo(texts);
        assertThat(discord.calls(Endpoint.HISTORY))
                .as("the overflow was fetched")
                .isNotEmpty();
    }

    @Test
    void onlyCommandsWithoutAPromptPassAMessageThatIsHeldUp() throws Exception {
        engine.inbox().failPuts(true);
        String first = discord.thread(THREAD, USER).send(BOT + " one");
        discord.thread(THREAD, USER).slashCommand("steer", "left");
        discord.thread(THREAD, USER).send(BOT + " /stop");
        String token = discord.thread(THREAD, USER).slashCommand("status", "");

        assertThat(awaitTexts(2)).containsExactly("/stop", "/status");
        assertThat(awaitMessage(1).route("discord").thread()).isEqualTo(THREAD);
        assertThat(cursors().values()).containsExactly(Long.toString(Long.parseLong(first) - 1));
        await(() -> discord.commandNote(token).orElse("").startsWith("Received."));

        engine.inbox().failPuts(false);
        assertThat(awaitTexts(4)).containsExactly("/stop", "/status", "one", "/steer left");
    }

    @Test
    void aStopPassesACatchUp() throws Exception {
        discord.direct(USER).send("before");
        awaitMessage(1);
        engine.stop(channel);
        Fault<?, ?> history = discord.on(Endpoint.HISTORY).hold();
        startAnew();
        history.awaitHit();
        discord.direct(USER).send("/stop");

        assertThat(awaitTexts(2)).containsExactly("before", "/stop");
        history.release();
    }

    @Test
    void aGapThatCannotBeFetchedIsReported() throws Exception {
        discord.channel(USER).send(BOT + " hello");
        awaitMessage(1);
        engine.stop(channel);
        discord.denyHistory();
        startAnew();

        assertThat(engine.awaitHealth(Health.Degraded.class).detail())
                .contains("Read Message History", FakeDiscord.CHANNEL);
    }

    @Test
    void chatterCostsNoWrite() throws Exception {
        String question = discord.channel(USER).send(BOT + " hello");
        discord.channel(USER).send("chatter");
        discord.channel(USER).send("more chatter");
        awaitMessage(3);

        assertThat(cursors().values()).containsExactly(question);
        assertThat(engine.inbox().puts()).isOne();
    }

    @Test
    void aConversationThatHasLongBeenSilentIsForgottenUnlessSomethingWasMissed() throws Exception {
        engine.stop(channel);
        String longAgo = Long.toString(FakeDiscord.idAt(Instant.now().minus(Duration.ofDays(91))));
        for (String channelId : List.of(DIRECT, FakeDiscord.CHANNEL)) {
            engine.state().put(FakeDiscord.BOT_ID + "/cursor/" + channelId, longAgo);
        }
        String missed = discord.direct(USER).send("missed");
        startAnew();

        await(() -> List.copyOf(cursors().values()).equals(List.of(missed)));
    }

    @Test
    void anErrorIsReported() throws Exception {
        engine.answerWith(message -> {
            throw new LinkageError("broken");
        });
        discord.channel(USER).send("chatter");

        assertThat(engine.awaitHealth(Health.Disconnected.class).detail()).contains("broken");
    }

    @Test
    void aConversationInWhichTheBotNeverWroteIsForgottenAfterADay() throws Exception {
        String answered = discord.direct(USER).send("hello");
        channel.send(answer(awaitMessage(1), "Hello.", "key"));
        String stranger = discord.thread(THREAD, "666").send(BOT + " hello");
        await(() -> cursors().containsValue(stranger));
        engine.stop(channel);
        discord.delete(DIRECT, answered, discord.messages(DIRECT).getFirst().id());
        discord.delete(THREAD, stranger);
        String twoDaysAgo = Long.toString(FakeDiscord.idAt(Instant.now().minus(Duration.ofDays(2))));
        for (String key : cursors().keySet()) {
            engine.state().put(key, twoDaysAgo);
        }
        startAnew();
        // It stands in line behind that channel's catch-up.
        discord.direct(USER).slashCommand("queue", "");
        awaitMessage(3);

        await(() -> engine.state().withPrefix("").keySet().stream().noneMatch(key -> key.endsWith(THREAD)));
        assertThat(cursors()).containsOnlyKeys(FakeDiscord.BOT_ID + "/cursor/" + DIRECT);
    }

    @Test
    void aDeletedChannelIsForgotten() throws Exception {
        String id = discord.thread(THREAD, USER).send(BOT + " hello");
        await(() -> cursors().containsValue(id));
        engine.stop(channel);
        discord.deleteChannel(THREAD);
        startAnew();

        await(() -> cursors().isEmpty());
    }

    private Map<String, String> cursors() {
        return engine.state().withPrefix(FakeDiscord.BOT_ID + "/cursor/");
    }
}
