package dev.laneway.core.internal.extension;

import dev.laneway.core.internal.config.JsonObjects;
import dev.laneway.core.internal.plugin.Declaration.DeclaredTool;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.ToolPolicy;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers plugins' tools to a turn. A call meets whichever policy and version of its tool are in use when it is made. */
@Singleton
public final class PluginTools {
    private static final Logger LOG = LoggerFactory.getLogger(PluginTools.class);

    private final Extensions extensions;
    private final Timekeeper time;
    private final Threads threads;
    private final Provider<ToolPolicies> policies;
    private final Masking masking;

    @Inject
    PluginTools(
            Extensions extensions, Timekeeper time, Threads threads, Masking masking, Provider<ToolPolicies> policies) {
        this.policies = policies;
        this.masking = masking;
        this.extensions = extensions;
        this.time = time;
        this.threads = threads;
    }

    /**
     * The caller is asked for at each call, since a steer may have joined the run meanwhile.
     *
     * @param mayAct is asked just before a tool is called, and may block. False if the run is no longer this node's.
     */
    public List<OfferedTool> offered(Turn turn, String agent, Supplier<Caller> caller, BooleanSupplier mayAct) {
        return extensions.tools().stream()
                .<OfferedTool>map(tool -> new Offer(tool, turn, agent, caller, mayAct))
                .filter(tool -> ruleFor(agent, tool.name()) != ToolPolicy.Rule.DENY)
                .toList();
    }

    private ToolPolicy.Rule ruleFor(String agent, String tool) {
        return policies.get().of(agent).ruleFor(tool);
    }

    private final class Offer implements OfferedTool {
        private final DeclaredTool declared;
        private final Supplier<Caller> caller;
        private final Turn turn;
        private final String agent;
        private final BooleanSupplier mayAct;

        Offer(DeclaredTool declared, Turn turn, String agent, Supplier<Caller> caller, BooleanSupplier mayAct) {
            this.mayAct = mayAct;
            this.declared = declared;
            this.caller = caller;
            this.turn = turn;
            this.agent = agent;
        }

        @Override
        public String name() {
            return declared.name();
        }

        @Override
        public String description() {
            return declared.description();
        }

        @Override
        public String inputSchema() {
            return declared.inputSchema();
        }

        @Override
        public ToolResult call(String argumentsJson) throws InterruptedException {
            Map<String, Object> arguments;
            try {
                arguments = JsonObjects.parse(argumentsJson);
            } catch (IllegalArgumentException malformed) {
                return ToolResult.error("The arguments are no JSON object: " + malformed.getMessage());
            }
            ToolPolicy.Rule rule = ruleFor(agent, name());
            // The tool gets the very text that was shown, so that no parser of its own can read another call in it.
            String text = rule == ToolPolicy.Rule.ALLOW ? argumentsJson : JsonObjects.indented(argumentsJson);
            Optional<ToolResult> refusal = Approvals.refusal(turn, rule, name(), text);
            return refusal.isPresent() ? refusal.get() : make(text, arguments);
        }

        private ToolResult make(String argumentsJson, Map<String, Object> arguments) throws InterruptedException {
            if (!mayAct.getAsBoolean()) {
                throw new InterruptedException("The run was aborted");
            }
            PluginCall<ToolResult> timed = new PluginCall<>(time, threads, Tool.TIME_LIMIT);
            ToolCall call = new Call(caller.get(), argumentsJson, arguments, turn, timed);
            Pinned<Tool> pinned = extensions.tool(name()).orElse(null);
            if (pinned == null) {
                return ToolResult.error("The tool " + name() + " is no longer available.");
            }
            try {
                return timed.run(pinned, tool -> masking.of(checked(tool.call(call))));
            } catch (ExecutionException failure) {
                LOG.warn(
                        "The tool {} of the plugin {} failed",
                        name(),
                        pinned.extension().plugin(),
                        failure.getCause());
                return ToolResult.error("The tool " + name() + " failed.");
            }
        }
    }

    private static ToolResult checked(@Nullable ToolResult result) throws IOException, BrokenRule {
        if (result == null) {
            throw new BrokenRule("it gave no result");
        }
        return new ToolResult(result.text(), PluginFiles.read(result.files(), List.of()), result.isError());
    }

    private record Call(
            Caller caller, String argumentsJson, Map<String, Object> arguments, Turn turn, PluginCall<?> timed)
            implements ToolCall {
        @Override
        public Decision ask(Question question) throws InterruptedException {
            timed.pause();
            try {
                return turn.ask(question);
            } finally {
                timed.resume();
            }
        }
    }
}
