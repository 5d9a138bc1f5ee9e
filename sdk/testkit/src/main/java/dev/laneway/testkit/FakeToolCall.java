package dev.laneway.testkit;

import static java.util.Objects.requireNonNullElse;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;

/**
 * One call of a tool, with the engine's part played in memory.
 *
 * {@snippet :
 * ToolResult result = tool.call(FakeToolCall.of("{\"city\":\"Oslo\"}").from(Callers.admin("lead")));
 * }
 */
public final class FakeToolCall implements ToolCall {
    private final Monitor monitor = new Monitor();
    private final String argumentsJson;
    private final Map<String, Object> arguments;
    private final List<Question> questions = new ArrayList<>();
    private final Queue<Decision> decisions = new ArrayDeque<>();
    private volatile Caller caller = Callers.user("user");
    private volatile Asker asker = this::nextDecision;

    private FakeToolCall(String argumentsJson) {
        this.argumentsJson = argumentsJson;
        arguments = parse(argumentsJson);
    }

    /**
     * A call by a person who is no admin.
     *
     * @throws IllegalArgumentException if the text is no JSON object, which the engine never passes to a tool
     */
    public static FakeToolCall of(String argumentsJson) {
        return new FakeToolCall(argumentsJson);
    }

    public FakeToolCall from(Caller caller) {
        this.caller = caller;
        return this;
    }

    /** Answers the tool's questions, one each. Any further question is denied, as if nobody had answered. */
    public FakeToolCall decide(Decision... next) {
        monitor.change(() -> decisions.addAll(List.of(next)));
        return this;
    }

    /** Every question that the tool has asked, in order. */
    public List<Question> questions() {
        return monitor.read(() -> List.copyOf(questions));
    }

    @Override
    public Caller caller() {
        return caller;
    }

    @Override
    public String argumentsJson() {
        return argumentsJson;
    }

    @Override
    public Map<String, Object> arguments() {
        return arguments;
    }

    @Override
    public Decision ask(Question question) throws InterruptedException {
        Monitor.checkInterrupt();
        monitor.change(() -> questions.add(question));
        return asker.ask(question);
    }

    FakeToolCall askingThrough(Asker asker) {
        this.asker = asker;
        return this;
    }

    static Map<String, Object> parse(String json) {
        try {
            return withoutNulls(ConfigFactory.parseString(
                            json, ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON))
                    .root()
                    .unwrapped());
        } catch (ConfigException malformed) {
            throw new IllegalArgumentException("This is no JSON object: " + json, malformed);
        }
    }

    private Decision nextDecision(Question question) {
        return TurnQuestions.fitting(
                question,
                monitor.read(
                        () -> requireNonNullElse(decisions.poll(), new Decision.Denied("Nobody answered in time"))));
    }

    private static Map<String, Object> withoutNulls(Map<?, ?> members) {
        Map<String, Object> kept = new TreeMap<>();
        members.forEach((name, value) -> {
            if (value != null) {
                kept.put(name.toString(), plain(value));
            }
        });
        return Collections.unmodifiableMap(kept);
    }

    private static Object plain(Object value) {
        return switch (value) {
            case Map<?, ?> members -> withoutNulls(members);
            case List<?> items ->
                items.stream().filter(Objects::nonNull).map(FakeToolCall::plain).toList();
            default -> value;
        };
    }

    @FunctionalInterface
    interface Asker {
        Decision ask(Question question) throws InterruptedException;
    }
}
