package dev.laneway.plugins.slack;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.stream.Stream;

/** Slack's JSON, in which whatever is absent or of another type reads as empty. */
record Json(JsonElement element) {
    static final Json NONE = new Json(JsonNull.INSTANCE);

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    static Json parse(String text) {
        try {
            return new Json(JsonParser.parseString(text));
        } catch (JsonParseException e) {
            return NONE;
        }
    }

    /** Writes maps, lists and plain values. */
    static String write(Object value) {
        return GSON.toJson(value);
    }

    Json at(String key) {
        return element instanceof JsonObject object && object.has(key) ? new Json(object.get(key)) : NONE;
    }

    boolean has(String key) {
        return !at(key).element.isJsonNull();
    }

    /** A text, number or truth value as text. Given several keys, the first that is not empty. */
    String text(String... keys) {
        return Stream.of(keys)
                .map(key -> at(key).element)
                .filter(JsonElement::isJsonPrimitive)
                .map(JsonElement::getAsString)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    boolean is(String key) {
        return text(key).equals("true");
    }

    long number(String key) {
        return text(key).matches("\\d{1,18}") ? Long.parseLong(text(key)) : 0;
    }

    List<Json> list(String key) {
        return at(key).element instanceof JsonArray array
                ? array.asList().stream().map(Json::new).toList()
                : List.of();
    }

    /** The first element of a list. */
    Json first(String key) {
        return list(key).stream().findFirst().orElse(NONE);
    }
}
