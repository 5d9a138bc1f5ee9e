package dev.laneway.gateway.protocol;

import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A request's parameters. A null counts as absent, and a value of the wrong type is refused by name. */
record Params(JsonNode node) {
    private static final int MOST_OFFSET = 1_000_000_000;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");

    String text(String name) {
        return optionalText(name).orElseThrow(() -> missing(name));
    }

    Optional<String> optionalText(String name) {
        return value(name).map(value -> textOf(value, name));
    }

    long number(String name) {
        return optionalNumber(name).orElseThrow(() -> missing(name));
    }

    Optional<Long> optionalNumber(String name) {
        return value(name).map(value -> {
            if (!value.isValueNode() || !WHOLE_NUMBER.matcher(value.asString()).matches()) {
                throw wrongType(name, "a whole number");
            }
            return Long.parseLong(value.asString());
        });
    }

    int limit(int usual, int most) {
        return Math.clamp(optionalNumber("limit").orElse((long) usual), 1, most);
    }

    int offset() {
        long offset = optionalNumber("offset").orElse(0L);
        if (offset < 0 || offset > MOST_OFFSET) {
            throw wrongType("offset", "from 0 to " + MOST_OFFSET);
        }
        return (int) offset;
    }

    /** Makes a change to what {@code id} names, or with {@code all} to everything, and says how many that were. */
    Map<String, ?> changeOneOrAll(String verdict, LongPredicate one, IntSupplier all) {
        int count = node.path("all").booleanValue(false) ? all.getAsInt() : one.test(number("id")) ? 1 : 0;
        return Map.of(verdict, count > 0, "count", count);
    }

    Optional<Mode> mode(String name) {
        return optionalText(name)
                .map(id -> Mode.parse(id.strip())
                        .orElseThrow(() -> Refusal.invalid(name + " is " + Refusal.quote(id)
                                + ", and must be steer, followup, collect or interrupt.")));
    }

    Optional<MessageState> state(String name) {
        return optionalText(name)
                .map(id -> Stream.of(MessageState.values())
                        .filter(state -> state.id().equals(id))
                        .findAny()
                        .orElseThrow(() -> wrongType(name, "a message's state, such as waiting or running")));
    }

    /** The parameters within an object; none if it is absent. */
    Params object(String name) {
        return new Params(node.path(name));
    }

    List<Params> objects(String name) {
        return array(name).orElse(List.of()).stream().map(Params::new).toList();
    }

    Optional<List<String>> texts(String name) {
        return array(name)
                .map(values -> values.stream()
                        .map(value -> textOf(value, "Each of " + name))
                        .toList());
    }

    private Optional<List<JsonNode>> array(String name) {
        return value(name).map(value -> {
            if (!value.isArray()) {
                throw wrongType(name, "a list");
            }
            return List.copyOf(value.values());
        });
    }

    private Optional<JsonNode> value(String name) {
        return Optional.ofNullable(node.get(name)).filter(value -> !value.isNull());
    }

    private static String textOf(JsonNode value, String name) {
        if (!value.isString()) {
            throw wrongType(name, "a string");
        }
        return value.stringValue();
    }

    static Refusal missing(String name) {
        return Refusal.invalid(name + " is required.");
    }

    private static Refusal wrongType(String name, String expected) {
        return Refusal.invalid(name + " must be " + expected + ".");
    }
}
