package dev.laneway.acceptance.queue;

import static dev.laneway.acceptance.rig.Patience.awaitEndOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.ScriptedTools;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** People keep typing while a real MCP server works on a call. */
class ToolCallTest extends WithProgram {
    private final ScriptedTools tools = ScriptedTools.start();
    private Client client;
    private ScriptedTools.HeldCall call;
    private List<ProcessHandle> children;

    @BeforeEach
    void aRunIsInAToolCall() throws Exception {
        program.set("runtimes.llm.mcpServers.box", tools.config()).serve();
        client = program.connect();
        client.send("work", "start");
        model.next().callTool("box__hold", "{}");
        call = tools.next();
        children = program.gateway().handle().descendants().toList();
        assertThat(children).anyMatch(child -> child.info().command().orElse("").endsWith("/java"));
    }

    @AfterEach
    void closeTools() throws IOException {
        tools.close();
    }

    @Test
    void threeMessagesReachTheNextModelCallTogetherInOneRun() throws Exception {
        List.of("one", "two", "three").forEach(text -> client.send("work", text));
        call.release("result");
        Exchange next = model.next();
        next.answer("All done.");
        client.awaitIdle();

        assertThat(next.request().transcript()).contains("tool: result");
        assertThat(next.request().freshInput()).isEqualTo("one\n\ntwo\n\nthree");
        assertThat(model.requests()).hasSize(2);
        assertThat(client.answers("work")).containsExactly("All done.");
        assertThat(client.history("work", "message")).hasSize(4).allSatisfy(message -> {
            assertThat(message.at("/state/state").asString()).isEqualTo("answered");
            assertThat(message.at("/state/takenBy").asString()).isEqualTo("start");
        });
        program.gateway().stop();
        awaitEndOf(children);
    }

    @Test
    void fiveWaitingMessagesOutliveAKillAndAreAnsweredInOrderOnce() throws Exception {
        List<String> five = List.of("one", "two", "three", "four", "five");
        client.send("work", "/queue followup");
        five.forEach(text -> client.send("work", text));
        program.gateway().kill();
        awaitEndOf(children);

        program.serve();
        Exchange resumed = model.next();
        echo();
        resumed.answer("Resumed.");
        client = program.connect();
        client.awaitIdle();
        five.forEach(text -> client.send("work", text));
        client.awaitIdle();

        assertThat(resumed.request().freshInput()).contains("start", "Laneway was restarted");
        assertThat(model.requests().stream().skip(2).map(ModelRequest::freshInput))
                .containsExactlyElementsOf(five);
        assertThat(client.answers("work"))
                .containsExactly("Resumed.", "re: one", "re: two", "re: three", "re: four", "re: five");
    }
}
