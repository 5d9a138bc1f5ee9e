package dev.laneway.acceptance.network;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import java.util.List;

/** A plugin whose check fails with its configured text, or which cannot be built if that is "broken". */
public final class CheckedRuntime implements AgentRuntime, OnlineCheck {
    private final String text;

    @Inject
    public CheckedRuntime(@PluginConfig Config config) {
        text = config.getString("text");
        if (text.equals("broken")) {
            throw new IllegalStateException("no licence");
        }
    }

    @Override
    public RunResult run(Turn turn) {
        return RunResult.answer(text);
    }

    @Override
    public List<CheckResult> checkOnline() {
        return List.of(CheckResult.failed("service", text, "Try harder"));
    }
}
