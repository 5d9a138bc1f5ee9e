package dev.laneway.plugins.llm;

import com.typesafe.config.Config;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.config.Settings;
import dev.laneway.plugins.llm.history.Tokens;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.check.StartCheck;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** The plugin's entry point. It checks the settings at once, and loads its libraries and servers in the background. */
@Named("llm")
public final class LlmRuntime implements SteerableRuntime, OnlineCheck, StartCheck {
    private final CompletableFuture<Boolean> wanted = new CompletableFuture<>();
    private final CompletableFuture<Agent> agent;

    @Inject
    public LlmRuntime(@PluginConfig Config config) {
        Settings settings = Settings.from(config, System.getenv());
        int promptTokens = Tokens.estimate(settings.systemPrompt());
        for (Endpoint endpoint : settings.endpoints()) {
            if (promptTokens >= endpoint.contextTokens()) {
                throw new SetupException("runtimes.llm.systemPrompt is about %d tokens, so raise %s above that"
                        .formatted(promptTokens, endpoint.setting("contextTokens")));
            }
        }
        agent = wanted.thenApplyAsync(
                now -> new Agent(settings, promptTokens),
                task -> Thread.ofPlatform().daemon().name("llm-load").start(task));
        if (config.getBoolean("preload")) {
            wanted.complete(true);
        }
    }

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException, ExecutionException {
        wanted.complete(true);
        return agent.get().run(turn, inbox);
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        wanted.complete(true);
        return agent.join().check();
    }

    @Override
    public List<CheckResult> checkStart() throws InterruptedException {
        wanted.complete(true);
        return agent.join().checkPrograms();
    }

    @Override
    public void close() {
        if (!wanted.cancel(false)) {
            agent.thenAccept(Agent::close).join();
        }
    }
}
