package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.fixture.FakeProgram.Message;
import dev.laneway.plugins.fixture.TestTool;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The test plays the agent's MCP client. */
class ToolServerTest extends WithFakeAgent {
    private static final String SEND = FakeAgent.call("send_file", "{\"file\":\"a.txt\"}");

    @BeforeEach
    void takeServers() throws IOException {
        agent.takeServers();
        Files.writeString(state.resolve("workspace/a.txt"), "a");
    }

    @Test
    void aFileThatOvertakesTheTextStillFollowsItAndNeedsNoWordsAfterIt() throws Exception {
        FakeTurn turn = run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);

        CompletableFuture<HttpResponse<String>> sending = agent.post(server(1), SEND);
        agent.post(server(1), "{\"id\":2,\"method\":\"ping\"}").get();
        FakeAgent.say(prompt, "Here.");
        FakeAgent.reportToolCall(prompt);
        sending.get();

        assertThat(turn.sent()).containsExactly("Here.");
        assertThat(turn.files()).hasSize(1);
        FakeAgent.stop(prompt, "end_turn");
        assertThat(turn.awaitAnswer()).isEqualTo("Here.");
    }

    @Test
    void aCallReachesOnlyTheRunningTurnOfItsOwnConversation() throws Exception {
        run("over").awaitAnswer();
        FakeTurn calling = FakeTurn.of("manual").start(runtime);
        FakeAgent.reportToolCall(agent.awaitMessage("session/prompt", 2));
        FakeTurn bystander = FakeTurn.of("manual").start(runtime);
        agent.awaitMessage("session/prompt", 3);

        assertThat(agent.post(server(1), SEND).get().body()).contains("its turn is over");
        assertThat(agent.post(server(3), SEND).get().body()).contains("has reported no tool call");
        assertThat(agent.post(server(2), SEND).get().body()).contains("\"isError\":false");

        assertThat(calling.files()).hasSize(1);
        assertThat(bystander.files()).isEmpty();
    }

    @Test
    void badRequestsAreRefusedAndTheServerEndsWithTheRuntime() throws Exception {
        FakeTurn turn = run("manual");
        FakeAgent.reportToolCall(agent.awaitMessage("session/prompt", 1));
        JsonNode server = server(1);
        HttpRequest keyless = HttpRequest.newBuilder(
                        URI.create(server.path("url").asString()))
                .POST(HttpRequest.BodyPublishers.ofString(SEND))
                .build();

        assertThat(agent.client
                        .send(keyless, HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(403);
        assertThat(agent.post(server, " ".repeat((4 << 20) + 1)).get().statusCode())
                .isEqualTo(413);
        assertThat(agent.post(server, "{").get().body()).contains("-32600", "\"id\":null");
        assertThat(agent.post(server, "{\"id\":1,\"method\":\"resources/list\"}")
                        .get()
                        .body())
                .contains("-32601");
        assertThat(agent.post(server, FakeAgent.call("none", "{}")).get().body())
                .contains("no tool called none");
        assertThat(turn.files()).isEmpty();

        runtime.close();
        assertThatThrownBy(() -> agent.post(server, SEND).get()).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void everyToolIsListedUnderAPlainNameOfItsOwnAlsoBetweenTurns() throws Exception {
        FakeTurn.Builder turn = FakeTurn.builder("hello");
        for (String name : List.of("a.b", "a_b", "send_file", "x".repeat(64))) {
            turn.tool(name, new TestTool(call -> ToolResult.of("")));
        }
        turn.build().start(runtime).awaitAnswer();

        String list = agent.post(server(1), "{\"id\":1,\"method\":\"tools/list\"}")
                .get()
                .body();

        assertThat(JsonMapper.shared().readTree(list).findValuesAsString("name"))
                .hasSize(5)
                .startsWith("send_file")
                .contains("a_b")
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("\\w{1,48}"));
    }

    @Test
    void aCallThatTheAgentGivesUpIsInterrupted() throws Exception {
        CountDownLatch began = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        FakeTurn.builder("manual")
                .tool("hold", TestTool.holding(began, ended))
                .build()
                .start(runtime);
        FakeAgent.reportToolCall(agent.awaitMessage("session/prompt", 1));
        CompletableFuture<HttpResponse<String>> held = agent.post(server(1), FakeAgent.call("hold", "{}"));
        began.await();

        agent.post(server(1), "{\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}")
                .get();

        ended.await();
        assertThat(held.get().body()).contains("was interrupted");
    }

    @ParameterizedTest
    @CsvSource({
        "other, mcp__laneway__send_file, false, laneway, yes",
        "execute, mcp__laneway__send_file, false, laneway, no",
        "other, mcp__laneway__other, false, laneway, no",
        "execute, '', true, laneway, yes",
        "execute, '', true, mail, no"
    })
    void permissionIsGivenForLanewaysToolsAlone(
            String kind, String title, boolean isMcpApproval, String server, String chosen) throws Exception {
        run("manual");
        Message prompt = agent.awaitMessage("session/prompt", 1);
        FakeAgent.update(
                prompt,
                Map.of(
                        "sessionUpdate",
                        "tool_call",
                        "toolCallId",
                        "c",
                        "rawInput",
                        Map.of("server", server),
                        "_meta",
                        Map.of("is_mcp_tool_call", true)));

        Map<String, ?> request = Map.of(
                "sessionId", prompt.parameter("sessionId"),
                "toolCall", Map.of("toolCallId", "c", "kind", kind, "title", title),
                "_meta", Map.of("is_mcp_tool_approval", isMcpApproval),
                "options",
                        List.of(
                                Map.of("optionId", "yes", "kind", "allow_once"),
                                Map.of("optionId", "no", "kind", "reject_once")));
        prompt.send(Map.of("id", 1, "method", "session/request_permission", "params", request));

        assertThat(agent.awaitMessage("", 1)
                        .json()
                        .at("/result/outcome/optionId")
                        .asString())
                .isEqualTo(chosen);
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void noServerIsNamedUnlessTheAgentAndTheOperatorWantOne(boolean takesHttp, boolean offerTools) throws Exception {
        agent.offer(Map.of("mcpCapabilities", Map.of("http", takesHttp)));
        config.put("offerTools", offerTools);
        restart(Duration.ofMinutes(1), Duration.ofMinutes(1));

        assertThat(run("hello").awaitAnswer()).isEqualTo("hello");
        assertThat(agent.awaitMessage("session/new", 1).parameters().path("mcpServers"))
                .isEmpty();
    }

    private JsonNode server(int session) {
        return agent.awaitMessage("session/new", session).parameters().at("/mcpServers/0");
    }
}
