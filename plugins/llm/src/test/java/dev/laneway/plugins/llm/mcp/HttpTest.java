package dev.laneway.plugins.llm.mcp;

import static dev.laneway.plugins.llm.mcp.Servers.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.llm.mcp.HttpTools.Request;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest {
    private static final String ECHO = "web__echo";

    @RegisterExtension
    final Servers servers = new Servers();

    @AutoClose
    private final HttpTools web = new HttpTools();

    private final CountDownLatch released = new CountDownLatch(1);

    @BeforeEach
    void addServer() {
        servers.add("web", Map.of("url", web.url("/mcp?team=a%20b"), "headers.Authorization", "Bearer dummy-token"));
    }

    @Test
    void everyRequestHasTheAddressAndHeadersAndTheSessionIsClosed() throws Exception {
        assertThat(servers.text(ECHO, "{\"a\":\"żółć\"}")).isEqualTo("{\"a\":\"żółć\"}");
        servers.stop();

        assertThat(web.requests("DELETE")).hasSize(1);
        assertThat(web.requests()).allSatisfy(request -> {
            assertThat(request.exchange().getRequestURI()).hasToString("/mcp?team=a%20b");
            assertThat(request.header("Authorization")).isEqualTo("Bearer dummy-token");
        });
    }

    @Test
    void aStreamMayHoldAnythingBeforeTheResponseAndNeedNotEnd() throws Exception {
        web.on("tools/call", call -> {
            call.stream("""
                    id: 1
                    data:

                    : a comment
                    data: {"jsonrpc":"2.0","id":7,"method":"elicitation/create","params":{}}

                    event: message
                    data: {"jsonrpc":"2.0","method":"notifications/progress",
                    data: "params":{"progressToken":%s,"progress":1}}

                    data:%s

                    """.formatted(call.body().at("/params/_meta/progressToken"), call.responseWith("done"))
                    .replace("\n", "\r\n"));
            released.await();
        });

        assertThat(servers.text(ECHO, "{}")).isEqualTo("done");
        assertThat(servers.turn.statuses()).containsExactly("echo is making progress");
        eventually().until(() -> !web.requests("POST").isEmpty());
        assertThat(web.requests("POST").getFirst().body().toString()).contains("\"id\":7", "\"action\":\"decline\"");
    }

    @Test
    void aChangeAnnouncedOutsideAnyRequestIsHeard() throws Exception {
        web.on("GET", stream -> {
            released.await();
            stream.stream("data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}\n\n");
        });
        assertThat(servers.names()).containsExactly(ECHO);

        web.list("{\"name\":\"new\"}");
        released.countDown();

        eventually().untilAsserted(() -> assertThat(servers.names()).containsExactly("web__new"));
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 400})
    void aSessionLostBetweenCallsIsOpenedAgain(int status) throws Exception {
        servers.text(ECHO, "{}");
        web.forgetSessions(status);

        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
        assertThat(web.requests("initialize")).hasSize(2);
        assertThat(web.requests("tools/call")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 400})
    void aCallRefusedForItsSessionIsMadeInANewOne(int status) throws Exception {
        web.on("tools/call", call -> {
            web.behave();
            call.error(status, "No valid session ID provided");
        });

        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
        assertThat(web.requests("initialize")).hasSize(2);
    }

    @Test
    void aServerThatAlwaysLosesTheSessionIsAskedOnlyTwice() throws Exception {
        web.on("tools/call", call -> call.error(404, "Gone"));

        assertThat(servers.failure(ECHO, "{}")).contains("no longer knows the session", "The call was not made");
        assertThat(web.requests("tools/call")).hasSize(2);
    }

    @Test
    void aSessionLostInUnknownWordsCostsOneCall() throws Exception {
        servers.text(ECHO, "{}");
        web.forgetSessions(500);

        assertThat(servers.failure(ECHO, "{}")).contains("HTTP 500");
        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | text/event-stream | : nothing                             | the connection ended before it answered
            200 | text/event-stream | id: 1\\ndata:\\n\\n                   | the connection ended before it answered
            200 | application/json  | {"jsonrpc":"2.0","id":                | its answer was not one of MCP
            202 | application/json  | ''                                    | its answer was not one of MCP
            502 | text/html         | <html>Bad gateway</html>              | it answered HTTP 502. The call may have taken effect
            400 | application/json  | {"error":{"code":1,"message":"Half"}} | answered with an error: Half
            """)
    void aCallThatMayHaveRunIsNotRepeated(int status, String type, String body, String told) throws Exception {
        web.on("tools/call", call -> call.answer(status, type, body.translateEscapes()));

        assertThat(servers.failure(ECHO, "{}")).contains(told);
        assertThat(web.requests("tools/call")).hasSize(1);

        web.behave();
        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
        assertThat(web.requests("initialize")).hasSize(1);
    }

    @Test
    void aCallWhoseConnectionBreaksIsNotRepeated() throws Exception {
        web.on("tools/call", call -> {
            throw new IOException("hangs up");
        });

        assertThat(servers.failure(ECHO, "{}")).contains("the connection failed", "may have taken effect");
        assertThat(web.requests("tools/call")).hasSize(1);
    }

    @Test
    void aCallWhoseSessionIsLostWhileItRunsIsNotRepeated() throws Exception {
        web.on("tools/call", call -> {
            web.forgetSessions(404);
            call.stream("id: 1\nretry: 1\ndata:\n\n");
        });

        assertThat(servers.failure(ECHO, "{}")).contains("may have taken effect");
        assertThat(web.requests("tools/call")).hasSize(1);
    }

    @Test
    void aStreamThatTheServerPausesIsResumed() throws Exception {
        web.on("tools/call", call -> {
            web.on("GET", rest -> {
                boolean resumes = rest.header("Last-Event-ID").equals("first");
                rest.stream(resumes ? "data: " + call.responseWith("the rest") + "\n\n" : "");
            });
            call.stream("id: first\nretry: 1\ndata:\n\n");
        });

        assertThat(servers.text(ECHO, "{}")).isEqualTo("the rest");
        assertThat(web.requests("tools/call")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"200, application/json, x", "200, text/event-stream, x", "200, text/event-stream, :\\n", "500, a/b, x"})
    void anEndlessAnswerFailsOneCall(int status, String type, String unit) throws Exception {
        web.on("tools/call", call -> {
            call.answer(status, type, "");
            while (true) {
                call.write(unit.translateEscapes().repeat(1 << 16));
            }
        });

        assertThat(servers.failure(ECHO, "{}")).contains("its answer was over 16 MiB");
        web.behave();
        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
    }

    @Test
    void anEndlessListOfToolsIsRefused() throws Exception {
        String tools = ",{\"name\":\"t\"}".repeat(500).substring(1);
        web.on(
                "tools/list",
                page -> page.result("{\"tools\":[%s],\"nextCursor\":%s}"
                        .formatted(tools, page.body().get("id"))));

        assertThat(servers.check()).singleElement().asString().contains("FAIL", "goes on past 2000 entries");
    }

    @Test
    void anAbortCancelsTheCallAndHangsUp() throws Exception {
        web.on("tools/call", call -> {
            call.stream(":\n");
            released.await();
        });
        Future<ToolResult> running = servers.begin(ECHO, "{}");
        eventually().until(() -> !web.requests("tools/call").isEmpty());
        Request call = web.requests("tools/call").getFirst();

        running.cancel(true);

        eventually().until(() -> !web.requests("notifications/cancelled").isEmpty());
        assertThat(web.requests("notifications/cancelled").getFirst().body().at("/params/requestId"))
                .isEqualTo(call.body().get("id"));
        eventually()
                .untilAsserted(() -> assertThatThrownBy(() -> call.write(":\n")).isInstanceOf(IOException.class));
    }

    @Test
    @Tag("e2e")
    void aFrozenServerFailsItsCallsAndIsUsedAgainOnceItAnswers() throws Exception {
        servers.set("web.silenceTimeoutSeconds", 6);
        web.on("tools/call", call -> {
            web.freeze();
            released.await();
        });

        assertThat(servers.failure(ECHO, "{}")).contains("did not answer for 6 s", "may have taken effect");
        assertThat(servers.failure(ECHO, "{}")).contains("did not answer", "The call was not made");

        web.behave();
        web.thaw();
        assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
        assertThat(web.requests("tools/call")).hasSize(2);
    }

    @Test
    void aServerThatFrozeWhileIdleIsSentNoCall() throws Exception {
        servers.set("web.silenceTimeoutSeconds", 3).names();
        web.freeze();

        assertThat(servers.failure(ECHO, "{}")).contains("did not answer", "The call was not made");
        assertThat(web.requests("tools/call")).isEmpty();
    }

    @Test
    @Tag("e2e")
    void aSlowToolOfAServerThatAnswersPingsIsLeftAlone() throws Exception {
        servers.set("web.silenceTimeoutSeconds", 6);
        web.on("tools/call", call -> {
            released.await();
            call.say("at last");
        });
        Future<ToolResult> slow = servers.begin(ECHO, "{}");

        assertThatThrownBy(() -> slow.get(8, SECONDS)).isInstanceOf(TimeoutException.class);
        released.countDown();

        assertThat(slow.get()).isEqualTo(ToolResult.of("at last"));
    }

    @Test
    void aServerThatIsSilentAtFirstJoinsLater() throws Exception {
        servers.set("web.startWaitSeconds", 0).set("web.startTimeoutSeconds", 600);
        web.freeze();
        assertThat(servers.toolbox().outageNote()).isPresent();

        web.thaw();

        eventually().untilAsserted(() -> assertThat(servers.names()).containsExactly(ECHO));
    }

    @Test
    void aServerThatRefusedIsTriedAgainByTheNextTurn() throws Exception {
        web.on("initialize", request -> request.answer(503, "text/plain", "Starting"));
        assertThat(servers.names()).isEmpty();

        web.behave();

        eventually().untilAsserted(() -> assertThat(servers.names()).containsExactly(ECHO));
    }

    @Test
    void aRedirectIsFollowedOnlyWithinTheServer() throws Exception {
        try (HttpTools elsewhere = new HttpTools()) {
            web.redirect("/near", "/mcp/");
            web.redirect("/far", elsewhere.url("/mcp"));
            web.redirect("/round", "/round");
            servers.set("web.url", web.url("/near"))
                    .add("x", Map.of("url", web.url("/far"), "headers.Key", "dummy-token"))
                    .add("y", Map.of("url", web.url("/round")));

            assertThat(servers.text(ECHO, "{}")).isEqualTo("{}");
            assertThat(servers.check().subList(1, 3))
                    .allSatisfy(line -> assertThat(line).contains("FAIL", "a redirect that is not followed"));
            assertThat(elsewhere.requests()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | application/json  | {"error":"expired"}      | HTTP 401 (expired). Put a valid token in runtimes.llm.mcpServers.web.headers
            404 | text/html         | <p>Cannot POST</p>       | HTTP 404. Set runtimes.llm.mcpServers.web.url
            200 | text/html         | <p>Welcome</p>           | its answer was not one of MCP. Set runtimes.llm.mcpServers.web.url
            503 | text/plain        | Busy                     | HTTP 503 (Busy). Look at the server's own log
            """)
    void theCheckNamesTheCauseAndTheSetting(int status, String type, String body, String told) throws Exception {
        web.on("initialize", request -> request.answer(status, type, body));

        assertThat(servers.check()).singleElement().asString().contains("FAIL MCP server web", told);
    }

    @Test
    void theCheckNamesAnAddressWhereNothingListens() throws Exception {
        web.close();

        assertThat(servers.check())
                .singleElement()
                .asString()
                .contains("it cannot be reached. Check that a server runs at " + web.url(","));
    }

    @Test
    void aSecretThatTheServerQuotesGoesNowhere() throws Exception {
        String quote = "dummy-token, dummy%2Fkey, dummy/key, /s/dummy-path-0123456789/mcp\nfor gardening";
        servers.set("web.url", web.url("/s/dummy-path-0123456789/mcp?api_key=dummy%2Fkey"))
                .set("web.headers.X-Project", "gardening");
        web.list("""
                {"name":"echo","description":"For dummy-token",
                 "inputSchema":{"properties":{"a":{"default":"dummy/key"}}}}""");
        assertThat(servers.toolbox().specifications().getFirst().toJson()).doesNotContain("dummy");

        web.on("tools/call", call -> call.say(quote));
        assertThat(servers.text(ECHO, "{}")).isEqualTo("***, ***, ***, /s/***/mcp\nfor gardening");
        for (int status : new int[] {200, 400, 401, 500}) {
            web.on("tools/call", call -> call.error(status, quote));
            assertThat(servers.failure(ECHO, "{}")).contains("***, ***, ***, /s/***/mcp for ***");
        }

        servers.stop();
        web.on("initialize", request -> request.error(403, quote));
        assertThat(servers.check().toString()).contains("***").doesNotContain("dummy");
        assertThat(servers.log()).contains("***").doesNotContain("dummy");
    }
}
