package dev.laneway.plugins.acp;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.testkit.AgentRuntimeContract;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.ForgettingRuntimeContract;
import dev.laneway.testkit.PluginConfigs;
import dev.laneway.testkit.WorkspaceContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AcpContractTest extends AgentRuntimeContract implements WorkspaceContract, ForgettingRuntimeContract {
    @TempDir
    Path state;

    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private FakeAgent agent;

    @BeforeEach
    void startAgent() throws IOException {
        agent = new FakeAgent();
        agent.offer(Map.of(
                "loadSession",
                true,
                "mcpCapabilities",
                Map.of("http", true),
                "sessionCapabilities",
                Map.of("delete", Map.of())));
        agent.on("session/delete", request -> {
            deleted.add(request.parameter("sessionId"));
            request.answer(Map.of());
        });
    }

    @AfterEach
    void stopAgent() throws IOException {
        agent.close();
    }

    @Override
    protected AgentRuntime createRuntime() throws Exception {
        return new AcpRuntime(PluginConfigs.of("runtimes.acp", agent.config()), state);
    }

    @Override
    public boolean isKept(FakeConversation conversation) {
        return conversation.get("session").filter(id -> !deleted.contains(id)).isPresent();
    }

    @Override
    public Path workspace(FakeConversation conversation) {
        return state.resolve("workspace");
    }

    @Override
    public String promptToSend(String path) {
        agent.once("session/prompt", prompt -> {
            FakeAgent.reportToolCall(prompt);
            JsonNode server =
                    agent.received("session/new").getLast().parameters().at("/mcpServers/0");
            agent.post(server, FakeAgent.call("send_file", "{\"file\":\"" + path + "\"}"))
                    .join();
            FakeAgent.say(prompt, "Done.");
            FakeAgent.stop(prompt, "end_turn");
        });
        return "send " + path;
    }

    @Override
    protected Optional<String> endlessPrompt() {
        return Optional.of("manual");
    }
}
