package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.testkit.FakeTurn;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ProviderFailureTest extends EveryDialect {
    private static final String KEY = "sk-secret-0123456789abcdef";

    @Test
    void aWrongKeyIsNamedOnceAndNotRetried() throws Exception {
        FakeTurn turn = rig.set("apiKey", KEY).start("hello");
        model.next().fail(401, "Incorrect API key provided: " + KEY);

        assertThat(Rig.failureOf(turn))
                .isEqualTo("The model server at " + shown(model.baseUrl())
                        + " refused the API key (HTTP 401). Check runtimes.llm.apiKey.");
        assertThat(model.requests()).hasSize(1);
        assertThat(rig.log()).doesNotContain("sk-secret");
        assertThat(rig.chat("try again", "hi").transcript()).startsWith("user: hello");
    }

    @Test
    void aServerThatWantsAKeySaysWhereToSetIt() throws Exception {
        FakeTurn turn = rig.start("hello");
        model.next().fail(401, "no");

        assertThat(Rig.failureOf(turn)).endsWith("needs an API key (HTTP 401). Set runtimes.llm.apiKey.");
    }

    @Test
    void anEchoedKeyIsHiddenWhereverItComes() throws Exception {
        rig.set("apiKey", KEY).set("maxRetries", 0);
        List<Consumer<Exchange>> echoes = List.of(
                exchange -> exchange.fail(403, "no access for " + KEY),
                exchange -> exchange.fail(429, "quota of sk-secret-01****cdef"),
                exchange -> exchange.respond(502, "text/plain", "x".repeat(290) + KEY),
                exchange -> exchange.failInStream("lost " + KEY),
                exchange -> exchange.respond(
                        200, "text/event-stream", "event: message_start\ndata: {\"usage\": \"" + KEY + "\"}\n\n"));
        StringBuilder reasons = new StringBuilder();
        for (Consumer<Exchange> echo : echoes) {
            FakeTurn turn = rig.start("hello");
            echo.accept(model.next());
            try {
                reasons.append(Rig.failureOf(turn));
            } catch (NotNowException outage) {
                reasons.append(outage.reason());
            }
        }

        assertThat(reasons).contains("no access for ***").doesNotContain("sk-secret", "cdef");
        assertThat(rig.log()).doesNotContain("sk-secret");
    }

    @Test
    void aPlaceholderForAKeyIsNoSecret() throws Exception {
        FakeTurn turn = rig.set("apiKey", "none").start("hello");
        model.next().fail(404, "none of the models is loaded");

        assertThat(Rig.failureOf(turn)).contains("none of the models is loaded");
    }

    @Test
    void anUnreachableServerIsNamed() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
            String url = "http://127.0.0.1:" + notListening.getLocalPort() + "/v1";

            assertThat(Rig.outageOf(rig.set("baseUrl", url).set("maxRetries", 0).start("hello")))
                    .startsWith("The model server at " + shown(url) + " cannot be reached: ")
                    .endsWith("Check that it is running, and runtimes.llm.baseUrl.");
        }
    }

    @Test
    void aWrongModelOrAddressPointsAtTheSettings() throws Exception {
        FakeTurn unknownModel = rig.start("hello");
        model.next().fail(404, "model \"scripted\" not found");
        assertThat(Rig.failureOf(unknownModel))
                .contains("HTTP 404: model \"scripted\" not found. Check runtimes.llm.model");

        FakeTurn webPage = rig.start("hello");
        model.next().respond(200, "text/html", "<html>Welcome</html>");
        assertThat(Rig.failureOf(webPage)).contains("did not answer as a model does");
    }

    @Test
    void aRedirectDoesNotTakeTheKeyElsewhere() throws Exception {
        try (ScriptedModel elsewhere = ScriptedModel.start()) {
            FakeTurn turn = rig.set("apiKey", KEY).start("hello");
            model.next().fail(307, "moved", "Location: " + elsewhere.baseUrl() + "/messages");

            assertThat(Rig.failureOf(turn)).contains("HTTP 307");
            assertThat(elsewhere.connections()).isZero();
        }
    }

    @Test
    void aRetryTakesBackItsOwnTextAndIsNoProgress() throws Exception {
        FakeTurn turn = rig.start("hello");
        model.next().stream("Let me see.").callTool("subagent", "{\"task\":\"look\"}");
        model.next().stream("Half an ans").dropConnection();

        rig.finish(turn, "Whole.");

        assertThat(turn.sent()).containsExactly("Let me see.\n\nWhole.");
        assertThat(turn.activities())
                .extracting(FakeTurn.Call::name)
                .containsExactly("scripted", "subagent", "scripted");
    }

    @Test
    void halfAnAnswerIsNotTakenForAWholeOne() throws Exception {
        FakeTurn turn = rig.set("maxRetries", 0).start("hello");
        model.next().stream("Half").endEarly();

        assertThat(Rig.outageOf(turn)).endsWith("stopped in the middle of its answer.");
        assertThat(turn.draft()).isEmpty();
    }

    @Test
    void aWaitOfHoursIsLeftToTheEngine() throws Exception {
        FakeTurn turn = rig.start("hello");
        model.next().fail(429, "daily limit", "Retry-After: 7200");

        assertThat(turn.awaitNotNow().retryAfter()).hasHours(2);
        assertThat(Rig.outageOf(turn)).endsWith("HTTP 429: daily limit. It asks for a wait of 7200 s.");
    }

    private String shown(String baseUrl) {
        return protocol == Protocol.OLLAMA ? baseUrl.replace("/v1", "") : baseUrl;
    }
}
