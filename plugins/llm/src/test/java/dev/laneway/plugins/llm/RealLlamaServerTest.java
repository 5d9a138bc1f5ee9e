package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.real.RealServer;
import dev.laneway.plugins.llm.real.Relay;
import dev.laneway.plugins.llm.real.TinyModel;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The real {@code llama-server}, in each dialect that it has. */
@ParameterizedClass
@EnumSource(
        value = Protocol.class,
        names = {"OPENAI", "RESPONSES", "ANTHROPIC"})
class RealLlamaServerTest extends OnRealServer {
    private static RealServer server;

    @Parameter
    Protocol protocol;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        server = RealServer.llama(directory, 12_288);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Override
    RealServer server() {
        return server;
    }

    @Override
    Protocol protocol() {
        return protocol;
    }

    @Test
    void anOverflowEndsInASummary() throws Exception {
        outgrowTheWindowAndGoOn();

        assertThat(relay.calls()).extracting(Relay.Call::status).contains(400);
    }

    @Test
    void aMessageLargerThanTheWindowFailsOnlyItsOwnTurn() throws Exception {
        rig.ask("before");

        assertThat(failureOf(rig.start("word ".repeat(3000)))).containsAnyOf("too long", "context size");

        assertThat(rig.ask("after")).isEqualTo(TinyModel.ANSWER);
        assertThat(lastRequest().transcript()).startsWith("user: before");
    }
}
