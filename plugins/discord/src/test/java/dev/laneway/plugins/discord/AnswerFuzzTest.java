package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.HttpAnswer;
import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundMessage;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AnswerFuzzTest extends DiscordFixture {
    private static final String GONE = "404 {\"code\":10003,\"message\":\"Unknown Channel\"}";

    @Test
    void aSendHasAResult() throws Exception {
        String samples = GONE + """

                429 {"message":"You are being rate limited.","retry_after":0.5,"global":false}
                200 {"id":"7","channel_id":"8"}""";
        OutboundMessage reply = OutboundMessage.builder(Route.of("discord", DIRECT), "reply", "key")
                .build();
        Cursors cursors = new Cursors(engine.state(), FakeDiscord.BOT_ID);

        assertThat(outcomesOf(Endpoint.CREATE_MESSAGE, samples, rest -> new MessageWriter(rest, cursors).send(reply)))
                .containsExactly("Refused", "RetryAfter", "Unknown", "read");
    }

    @Test
    void aChannelIsFoundOrItsLookUpFails() throws Exception {
        String samples = GONE + "\n200 {\"id\":\"7\",\"type\":11,\"guild_id\":\"8\",\"parent_id\":\"9\"}";

        assertThat(outcomesOf(Endpoint.CHANNEL, samples, rest -> new Directory(rest).fetchPlace(THREAD)))
                .containsExactly("Refused", "Unknown", "read");
    }

    @Test
    void aPageOfHistoryIsReadOrItsLookUpFails() throws Exception {
        String samples = GONE + "\n200 [{\"id\":\"7\",\"channel_id\":\"8\"},{\"id\":\"6\",\"channel_id\":\"8\"}]";

        assertThat(outcomesOf(Endpoint.HISTORY, samples, rest -> new Directory(rest).fetchPage(THREAD, 1)))
                .containsExactly("Refused", "Unknown", "read");
    }

    @Test
    void theOfferOfASessionIsReadOrItsLookUpFails() throws Exception {
        String samples =
                GONE + "\n200 {\"url\":\"wss://a.test\",\"session_start_limit\":{\"remaining\":9,\"reset_after\":1}}";

        assertThat(outcomesOf(
                        Endpoint.GATEWAY,
                        samples,
                        rest -> GatewayOffer.fetch(rest, settings()).address().getAuthority()))
                .containsExactly("Refused", "Unknown", "read");
    }

    @Test
    void anAnswerOfNullIsNone() {
        discord.on(Endpoint.CHANNEL).answer(Answer.raw(200, Map.of(), "null"));

        try (DiscordRest rest = new DiscordRest(settings())) {
            assertThatThrownBy(() -> new Directory(rest).fetchPlace(THREAD)).hasMessageContaining("not the API's JSON");
        }
    }

    private DiscordSettings settings() {
        return DiscordSettings.from(config(discord, FakeDiscord.TOKEN));
    }

    /** Each call has a client of its own, since an answer may ask for any pause. */
    private Set<String> outcomesOf(Endpoint endpoint, String samples, RestCall call) throws InterruptedException {
        DiscordSettings settings = settings();
        return Fuzz.run(100, mutator -> HttpAnswer.damaged(mutator, samples), answer -> {
            discord.on(endpoint).answer(Answer.raw(answer.status(), Map.of(), answer.body()));
            try (DiscordRest rest = new DiscordRest(settings)) {
                assertThat(call.with(rest)).isNotNull();
                return "read";
            } catch (RestException failure) {
                return failure.asSendResult().getClass().getSimpleName();
            }
        });
    }

    private interface RestCall {
        Object with(DiscordRest rest) throws RestException, InterruptedException;
    }
}
