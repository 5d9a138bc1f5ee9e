package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.real.RealServer;
import dev.laneway.plugins.llm.real.Relay;
import dev.laneway.plugins.llm.real.TinyModel;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The real Ollama, through its own API and through the dialects of others that it also has. */
@Tag("e2e")
class RealOllamaTest {
    private static RealServer server;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        server = RealServer.ollama(directory);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Nested
    class OwnApi extends OnRealServer {
        @Override
        RealServer server() {
            return server;
        }

        @Override
        Protocol protocol() {
            return Protocol.OLLAMA;
        }

        @Test
        void theWindowIsReallySet() throws Exception {
            assertThat(rig.set("contextTokens", 10_000).ask("word ".repeat(1200)))
                    .isEqualTo(TinyModel.ANSWER);

            JsonNode loaded = server.get("/api/ps")
                    .path("models")
                    .valueStream()
                    .filter(model -> model.path("name").asString().startsWith(RealServer.MODEL))
                    .findFirst()
                    .orElseThrow();
            assertThat(loaded.path("context_length").asInt()).isBetween(10_000, TinyModel.WINDOW - 1);
        }

        @Test
        void anOverflowEndsInASummaryAndNothingIsCutInSilence() throws Exception {
            rig.set("contextTokens", 6000);

            outgrowTheWindowAndGoOn();

            assertThat(relay.calls()).extracting(Relay.Call::status).contains(400);
            assertThat(server.log()).doesNotContain("truncating input");
        }

        @Test
        void anUnknownModelIsNamed() throws Exception {
            assertThat(failureOf(rig.set("model", "absent").start("hello"))).contains("absent", "not found");
        }

        @Test
        void aModelWithoutToolsStillChats() throws Exception {
            assertThat(rig.set("model", RealServer.MODEL_WITHOUT_TOOLS).ask("hello"))
                    .isEqualTo(TinyModel.ANSWER);
        }

        @Test
        void theOnlineCheckPasses() throws Exception {
            assertThat(OnlineCheck.class.cast(rig.runtime()).checkOnline())
                    .singleElement()
                    .matches(CheckResult::isPassed);
        }
    }

    @Nested
    @ParameterizedClass
    @EnumSource(
            value = Protocol.class,
            names = {"OPENAI", "RESPONSES", "ANTHROPIC"})
    class OtherDialects extends OnRealServer {
        @Parameter
        Protocol protocol;

        @Override
        RealServer server() {
            return server;
        }

        @Override
        Protocol protocol() {
            return protocol;
        }
    }
}
