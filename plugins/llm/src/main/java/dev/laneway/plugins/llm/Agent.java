package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.config.Settings;
import dev.laneway.plugins.llm.history.RecentHistories;
import dev.laneway.plugins.llm.mcp.McpServer;
import dev.laneway.plugins.llm.model.Model;
import dev.laneway.plugins.llm.tool.PluginTools;
import dev.laneway.plugins.llm.tool.SubagentTool;
import dev.laneway.plugins.llm.tool.ToolSource;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What all turns share: the connections to the models and the tool servers. */
final class Agent implements AutoCloseable {
    private final Settings settings;
    private final int promptTokens;
    private final List<Model> models;
    private final List<ToolSource> toolSources = new ArrayList<>();
    private final PluginTools pluginTools = new PluginTools();
    private final RecentHistories histories = new RecentHistories();

    Agent(Settings settings, int promptTokens) {
        this.settings = settings;
        this.promptTokens = promptTokens;
        models = Model.allOf(settings);
        if (settings.subagents()) {
            toolSources.add(new SubagentTool());
        }
        // A loop, because a method reference would load the MCP classes even if there is no server.
        for (McpServerSettings server : settings.mcpServers()) {
            toolSources.add(McpServer.start(server));
        }
    }

    RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException {
        SendFileTool files = SendFileTool.of(turn);
        Toolbox toolbox = Toolbox.gather(sourcesFor(turn, files));
        ModelCalls calls = new ModelCalls(models, histories, settings.systemPrompt(), promptTokens, toolbox, turn);
        return new AgentLoop(settings.maxSteps(), calls, toolbox, files, turn, inbox).run();
    }

    /**
     * The tool that sends files is there whenever another could give one: were it to come with the first file, it would
     * change the cached prefix. The servers' tools come last, since a provider's limit cuts the end of the list.
     */
    private List<ToolSource> sourcesFor(Turn turn, SendFileTool files) {
        List<OfferedTool> offered = new ArrayList<>(turn.tools());
        if (offered.isEmpty() && settings.mcpServers().isEmpty()) {
            return toolSources;
        }
        offered.addFirst(files);
        List<ToolSource> sources = new ArrayList<>(toolSources);
        sources.add(toolSources.size() - settings.mcpServers().size(), pluginTools.sourceOf(offered));
        return sources;
    }

    List<CheckResult> check() throws InterruptedException {
        List<Callable<List<CheckResult>>> checks = new ArrayList<>();
        for (Model model : models) {
            checks.add(() -> List.of(check(model)));
        }
        toolSources.forEach(source -> checks.add(source::check));
        return runAll(checks);
    }

    /** Only the tool servers that the gateway starts itself. */
    List<CheckResult> checkPrograms() throws InterruptedException {
        return runAll(toolSources.stream()
                .filter(ToolSource::isProgram)
                .<Callable<List<CheckResult>>>map(source -> source::check)
                .toList());
    }

    /** Side by side, since the checks share one time limit. */
    private static List<CheckResult> runAll(List<Callable<List<CheckResult>>> checks) throws InterruptedException {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            return threads.invokeAll(checks).stream()
                    .flatMap(results -> results.resultNow().stream())
                    .toList();
        }
    }

    @Override
    public void close() {
        models.forEach(Model::close);
        // Side by side, since each server has a grace period.
        try (ExecutorService closers = Executors.newVirtualThreadPerTaskExecutor()) {
            toolSources.forEach(source -> closers.execute(source::close));
        }
    }

    private CheckResult check(Model model) throws InterruptedException {
        Toolbox toolbox = Toolbox.gather(toolSources);
        return model.check(toolbox.specifications(), promptTokens + toolbox.tokens());
    }
}
