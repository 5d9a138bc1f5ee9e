package dev.laneway.plugins.codex;

import com.typesafe.config.Config;
import dev.laneway.plugins.codex.workspace.Workspace;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.process.Supervisor;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.WorkspaceFiles;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The runtime {@code codex}. The app-server starts with the first turn. */
public final class CodexRuntime implements SteerableRuntime, ForgettingRuntime, OnlineCheck {
    private static final Duration CHECK_PATIENCE = Duration.ofSeconds(40);

    private final CodexSettings settings;
    private final Workspace workspace;
    private final Timing timing;
    private final Supervisor<AppServer> supervisor;

    @Inject
    public CodexRuntime(@PluginConfig Config config, @StateDirectory Path stateDirectory) {
        this(CodexSettings.from(config, stateDirectory), Timing.from(config));
    }

    CodexRuntime(CodexSettings settings, Timing timing) {
        this.settings = settings;
        this.timing = timing;
        workspace = new Workspace(settings.workspace(), settings.state(), InstantSource.system());
        supervisor = new Supervisor<>(
                "Codex", settings.command()::start, child -> AppServer.connect(child, settings, timing.request()));
    }

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException {
        AppServer server;
        try {
            server = supervisor.connection();
        } catch (IOException e) {
            return RunResult.failed("Codex could not start: " + e.getMessage() + ".");
        }
        try (Workspace.Use use = workspace.enter(turn.conversationId())) {
            DynamicTools tools =
                    new DynamicTools(turn, WorkspaceFiles.of(settings.workspace(), use.temporaryDirectory()));
            try (CodexThread thread = CodexThread.open(server, turn, use, tools)) {
                ApprovalRequests approvals = new ApprovalRequests(turn, settings);
                return new TurnRun(turn, inbox, thread, tools, approvals, timing).run();
            }
        } catch (IOException e) {
            return RunResult.failed("Codex failed: " + e.getMessage() + ".");
        }
    }

    @Override
    public Leftovers forget(String conversationId, Map<String, String> values)
            throws IOException, InterruptedException {
        workspace.forget(conversationId);
        for (String thread : ThreadOpener.threadsOf(values)) {
            supervisor.connection().delete(thread);
        }
        // A home elsewhere is the operator's own, and not for Laneway to rewrite.
        if (!settings.home().startsWith(settings.state())) {
            return Leftovers.NONE;
        }
        try (Stream<Path> files = Files.list(settings.home())) {
            return new Leftovers(
                    files.filter(file -> file.toString().endsWith(".sqlite")).toList(), List.of());
        }
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return new CodexCheck(settings, CHECK_PATIENCE).run();
    }

    @Override
    public void close() {
        supervisor.close();
    }
}
