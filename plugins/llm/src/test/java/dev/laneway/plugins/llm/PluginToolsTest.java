package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginToolsTest extends BothProviders {
    private static final TestTool ECHO = new TestTool(call -> ToolResult.of(call.argumentsJson()));

    @Test
    void aToolIsOfferedWithNoServerAndItsErrorsReachTheModel() throws Exception {
        FakeTurn turn = rig.start(
                rig.turn("go").tool("echo", ECHO).tool("fail", new TestTool(call -> ToolResult.error("No stock."))));
        rig.model.next().callTools(ToolCall.of("echo", "{\"n\":1.50,\"s\":\"żółć\"}"), ToolCall.of("fail", ""));

        ModelRequest request = rig.finish(turn, "done");

        assertThat(request.tools().keySet()).containsExactly("subagent", "send_file", "echo", "fail");
        assertThat(request.transcript()).endsWith("tool: {\"n\":1.50,\"s\":\"żółć\"}", "tool: Error: No stock.");
        assertThat(turn.activities()).extracting(FakeTurn.Call::name).containsSubsequence("echo", "fail");
    }

    @Test
    void aTurnWithNoSuchToolIsOfferedNothingMoreAndStoresNothingMore() throws Exception {
        assertThat(rig.chat("hello", "fine").tools()).containsOnlyKeys("subagent");
        assertThat(rig.conversation.values()).isEmpty();
    }

    @Test
    void noToolTakesAnothersName(@TempDir Path directory) throws Exception {
        rig.set("mcpServers.box", ListedTools.config(directory, Map.of("get", "{}"), List.of("the server's")));
        FakeTurn.Builder builder = rig.turn("go");
        for (String name : List.of("a.b", "a_b", "box__get", "send_file", "subagent", "view_image")) {
            builder.tool(name, new TestTool(call -> ToolResult.of(name)));
        }
        List<String> names =
                List.of("a_b", "a_b_2", "box_get", "send_file_2", "subagent_2", "view_image_2", "box__get");
        rig.script(
                exchange -> exchange.callTools(
                        names.stream().map(name -> ToolCall.of(name, "{}")).toArray(ToolCall[]::new)),
                says("done"));

        rig.start(builder).awaitAnswer();

        assertThat(rig.lastRequest().transcript())
                .endsWith(
                        "tool: a.b",
                        "tool: a_b",
                        "tool: box__get",
                        "tool: send_file",
                        "tool: subagent",
                        "tool: view_image",
                        "tool: the server's");
    }

    @Test
    void anOddSchemaIsMendedAndAnUnusableOneCostsOnlyItsTool() throws Exception {
        String odd = "{\"type\":\"object\",\"properties\":{\"ids[]\":{\"type\":\"array\"}}}";
        String huge = "{\"type\":\"object\",\"properties\":{\"a\":{\"title\":\"" + "x".repeat(200_000) + "\"}}}";
        rig.script(exchange -> exchange.callTool("odd", "{\"ids__\":[1]}"), says("done"));

        for (int turn = 0; turn < 2; turn++) {
            rig.start(rig.turn("go")
                            .tool("huge", new TestTool(huge, ECHO.action()))
                            .tool("odd", new TestTool(odd, ECHO.action())))
                    .awaitAnswer();
        }

        assertThat(rig.lastRequest().tools()).containsKey("odd").doesNotContainKey("huge");
        assertThat(rig.lastRequest().transcript()).contains("tool: {\"ids[]\":[1]}");
        assertThat(rig.log()).containsOnlyOnce("tool huge is left out");
    }

    @Test
    void aRestartRepeatsNoFinishedCall() throws Exception {
        AtomicInteger orders = new AtomicInteger();
        CountDownLatch holding = new CountDownLatch(1);
        TestTool order = new TestTool(call -> ToolResult.of("order " + orders.incrementAndGet()));
        TestTool hold = new TestTool(call -> {
            holding.countDown();
            new CountDownLatch(1).await();
            return ToolResult.of("never");
        });
        FakeTurn cut = rig.start(rig.turn("go").tool("hold", hold).tool("order", order));
        rig.model.next().callTools(ToolCall.of("order", "{}"), ToolCall.of("hold", "{}"));
        holding.await();

        cut.crash();
        cut.awaitEnd();
        rig.stop();
        ModelRequest resumed = rig.finish(rig.start(cut.resumption()), "done");

        assertThat(resumed.transcript())
                .containsSequence(
                        "tool: order 1",
                        "tool: Error: The call was interrupted. It may have taken effect, in whole or in part.");
        assertThat(orders).hasValue(1);
    }
}
