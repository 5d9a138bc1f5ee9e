package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to Ollama's own API. The fake notes a violation whenever Ollama would cut in silence. */
class OllamaTest {
    @RegisterExtension
    final Rig rig = new Rig().use(Protocol.OLLAMA).script(says("Fine."));

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1", "/v1/", "/api/chat"})
    void theAddressIsTheServersRootHoweverItIsWritten(String ending) throws Exception {
        rig.set("baseUrl", rig.model.baseUrl().replace("/v1", ending));

        assertThat(rig.ask("hello")).isEqualTo("Fine.");
        assertThat(rig.lastRequest().protocol()).isEqualTo(Protocol.OLLAMA);
    }

    @Test
    void aMessageBeyondOllamasDefaultWindowIsReadWhole() throws Exception {
        assertThat(rig.ask("word ".repeat(6000))).isEqualTo("Fine.");

        assertThat(rig.lastRequest().body().path("truncate").asBoolean(true)).isFalse();
        assertThat(rig.model.refusals()).isEmpty();
    }

    /** Ollama loads the model anew whenever the window changes. */
    @Test
    void theWindowIsTheSameInEveryRequest() throws Exception {
        rig.set("contextTokens", 3000);
        talk();

        assertThat(rig.model.requests()).anyMatch(ModelRequest::asksForSummary);
        assertThat(rig.model.requests().stream().map(OllamaTest::window).distinct())
                .singleElement()
                .matches(window -> window >= 3000);
    }

    @Test
    void aModelWhoseLargestWindowIsSmallIsKnownToHaveThatOne() throws Exception {
        rig.model.limitWindow(2048);
        talk();

        assertThat(window(rig.lastRequest())).isEqualTo(2048);
        assertThat(rig.model.refusals()).isEmpty();
    }

    @Test
    void anUnknownModelIsNamedWithTheWayToGetIt() throws Exception {
        rig.set("model", ScriptedModel.UNKNOWN_MODEL);

        assertThat(failureOf(rig.start("hello")))
                .contains(ScriptedModel.UNKNOWN_MODEL)
                .contains("ollama pull", "runtimes.llm.model");
    }

    @Test
    void aResultNamesItsTool() throws Exception {
        rig.script(exchange -> exchange.callTools(errand("a")), says("Done.")).ask("go");

        assertThat(rig.lastRequest().body().at("/messages/3/tool_name").asString(""))
                .isEqualTo("subagent");
    }

    private void talk() throws Exception {
        for (int turn = 0; turn < 20; turn++) {
            assertThat(rig.ask("word ".repeat(200))).isEqualTo("Fine.");
        }
    }

    private static int window(ModelRequest request) {
        return request.body().at("/options/num_ctx").asInt(0);
    }
}
