package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.McpServer;
import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.process.Supervisor;
import dev.laneway.sdk.runtime.AgentTools;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The runtime {@code acp}. Version 1 of the protocol cannot steer, so steers run as follow-ups. */
public final class AcpRuntime implements ForgettingRuntime, OnlineCheck {
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration CANCEL_TIMEOUT = ABORT_GRACE.minusSeconds(3);
    private static final Duration CHECK_PATIENCE = Duration.ofSeconds(40);

    private final AcpSettings settings;
    private final Supervisor<Agent> supervisor;
    private final Duration cancelTimeout;
    private final ToolServer toolServer = new ToolServer();

    @Inject
    public AcpRuntime(@PluginConfig Config config, @StateDirectory Path stateDirectory) {
        this(AcpSettings.from(config, stateDirectory), REQUEST_TIMEOUT, CANCEL_TIMEOUT);
    }

    AcpRuntime(AcpSettings settings, Duration requestTimeout, Duration cancelTimeout) {
        this.settings = settings;
        this.cancelTimeout = cancelTimeout;
        supervisor = new Supervisor<>(
                "The ACP agent", settings.command()::start, child -> Agent.connect(child, settings, requestTimeout));
    }

    @Override
    public RunResult run(Turn turn) throws InterruptedException {
        Agent agent;
        try {
            agent = supervisor.connection();
        } catch (IOException e) {
            return RunResult.failed("The agent could not start: " + e.getMessage() + ".");
        }
        try {
            return prompt(agent, turn);
        } catch (IOException e) {
            if (e instanceof Refusal refusal && refusal.needsLogin()) {
                // An agent may read its login only when it starts.
                agent.connection().abandon("it is not logged in");
            }
            return RunResult.failed("The agent failed: " + e.getMessage() + ".");
        }
    }

    @Override
    public Leftovers forget(String conversationId, Map<String, String> values)
            throws IOException, InterruptedException {
        List<String> sessions = SessionOpener.sessionsOf(values);
        return sessions.isEmpty()
                ? Leftovers.NONE
                : new SessionDeletion(settings, supervisor.connection()).delete(sessions);
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return List.of(new AcpCheck(settings, CHECK_PATIENCE).run());
    }

    @Override
    public void close() {
        supervisor.close();
        toolServer.close();
    }

    private RunResult prompt(Agent agent, Turn turn) throws IOException, InterruptedException {
        ReplyWriter writer = new ReplyWriter(turn);
        // The agent puts the server's name before each tool's, so they need no prefix.
        ToolCalls calls = new ToolCalls(new AgentTools(turn, agent.files(), ""), writer);
        try (calls) {
            List<McpServer> servers =
                    agent.getsTools() ? List.of(toolServer.enter(turn.conversationId(), calls)) : List.of();
            return new PromptRun(agent, turn, new SessionOpener(agent, turn, servers), writer, calls, cancelTimeout)
                    .run();
        } finally {
            toolServer.leave(calls);
        }
    }
}
