package dev.laneway.testkit;

import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/**
 * Tests a tool against the rules of {@link Tool}. Extend it and implement {@link #createTool()} and
 * {@link #exampleArguments()}. Its callers are admins, who approve whatever it asks.
 */
public abstract class ToolContract extends Contract {
    protected abstract Tool createTool() throws Exception;

    /** A JSON object with which a call succeeds, for any caller and any number of times. */
    protected abstract String exampleArguments() throws Exception;

    /** Arguments with which a call waits until it is interrupted, because your fake of a service never answers. */
    protected Optional<String> endlessArguments() throws Exception {
        return Optional.empty();
    }

    @Test
    protected final void tool1_itDescribesItselfAndItsArguments() {
        Rule.TOOL_1.verify(() -> {
            Tool tool = createTool();
            String description = tool.description();
            String schema = tool.inputSchema();
            require(!description.isBlank(), "description() is blank");
            require(
                    "object".equals(FakeToolCall.parse(schema).get("type")),
                    "the schema's type is not object: " + schema);
            requireSuccess(callInTime(tool, exampleArguments()));
            require(description.equals(tool.description()), "description() changed to " + tool.description());
            require(schema.equals(tool.inputSchema()), "inputSchema() changed to " + tool.inputSchema());
        });
    }

    @Test
    protected final void tool2_argumentsThatDoNotFitGetAnError() {
        Rule.TOOL_2.verify(() -> {
            Tool tool = createTool();
            requireSuccess(callInTime(tool, exampleArguments()));
            for (Map<String, Object> misfit :
                    misfits(FakeToolCall.parse(tool.inputSchema()), FakeToolCall.parse(exampleArguments()))) {
                String json = ConfigValueFactory.fromMap(misfit).render(ConfigRenderOptions.concise());
                ToolResult result;
                try {
                    result = callInTime(tool, json);
                } catch (Exception thrown) {
                    throw new AssertionError(json + " made it throw " + thrown, thrown);
                }
                require(result.isError() && !result.text().isBlank(), json + " gave " + result);
            }
        });
    }

    @Test
    protected final void tool3_manyPeopleCallItAtTheSameTime() {
        Rule.TOOL_3.verify(() -> {
            Tool tool = createTool();
            String arguments = exampleArguments();
            BlockingCall.forManyPeople(this, endless(tool), id -> tool.call(callBy(id, arguments)))
                    .values()
                    .forEach(ToolContract::requireSuccess);
        });
    }

    @Test
    protected final void tool4_anInterruptEndsACall() {
        Rule.TOOL_4.verify(() -> {
            Tool tool = createTool();
            ToolCall usual = callBy("user", exampleArguments());
            BlockingCall.requireInterruptible(this, () -> tool.call(usual), endless(tool));
        });
    }

    private ToolResult callInTime(Tool tool, String arguments) throws Exception {
        return call("call()", patience(), () -> tool.call(callBy("user", arguments)));
    }

    private Optional<Callable<?>> endless(Tool tool) throws Exception {
        return endlessArguments().map(arguments -> () -> tool.call(callBy("user", arguments)));
    }

    private static ToolCall callBy(String person, String arguments) {
        return FakeToolCall.of(arguments).from(Callers.admin(person)).askingThrough(TurnQuestions::consent);
    }

    private static void requireSuccess(ToolResult result) {
        require(!result.isError(), "exampleArguments() gave the error: " + result.text());
    }

    /** The example without each required member, and with each member of another type or outside its enumeration. */
    private static List<Map<String, Object>> misfits(Map<String, Object> schema, Map<String, Object> example) {
        List<Map<String, Object>> misfits = new ArrayList<>();
        if (schema.get("required") instanceof List<?> required) {
            for (Object name : required) {
                Map<String, Object> without = new TreeMap<>(example);
                without.remove(name.toString());
                misfits.add(without);
            }
        }
        if (schema.get("properties") instanceof Map<?, ?> properties) {
            properties.forEach((name, property) -> wrongValues(property).forEach(value -> {
                Map<String, Object> with = new TreeMap<>(example);
                with.put(name.toString(), value);
                misfits.add(with);
            }));
        }
        return misfits;
    }

    private static List<Object> wrongValues(Object property) {
        List<Object> values = new ArrayList<>();
        if (property instanceof Map<?, ?> schema) {
            if (schema.get("type") instanceof String type) {
                values.add(type.equals("string") ? Map.of("no", "text") : "a text");
            }
            if (schema.containsKey("enum")) {
                values.add(uniqueWord());
            }
        }
        return values;
    }
}
