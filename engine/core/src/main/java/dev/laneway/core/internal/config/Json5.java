package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigValue;
import dev.laneway.sdk.SetupException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON5 into values that know their line. */
public final class Json5 {
    /** An embedding program may bring a Jackson as old as 3.1, which cannot read hexadecimal numbers. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(64).build())
            .build();

    /** The parser's messages quote the input, which may be a secret. So they are recognised here and never shown. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("end-of-input", "the file ends too early; a closing quote, } or ] is missing"),
            Map.entry("UTF-8", "the file is not UTF-8, or has a character that belongs in straight quotes"),
            Map.entry("('`' (code 96))", "remove the backticks of a Markdown fence, and put text in straight quotes"),
            Map.entry("Unrecognized token", "text must be in straight quotes"),
            Map.entry("character escape", "a backslash in text must be doubled"),
            Map.entry("Illegal unquoted character", "a closing quote is missing; write \\n for a line break"),
            Map.entry(
                    "colon",
                    "a colon must follow the key; a key with other signs than letters and digits needs quotes"),
            Map.entry("('x' (code 120))", "a number must be decimal, and text must be in quotes"),
            Map.entry("comma", "a comma is missing, or text is not in quotes"),
            Map.entry("close marker", "a } or ] does not match its opening bracket"),
            Map.entry("numeric value", "this is not a number; put text in quotes"),
            Map.entry("nesting depth", "it is nested too deeply"));

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final JsonParser parser;
    private final ConfigOrigin file;
    private final Flaws flaws;
    private Key lastKey = Key.ROOT;

    private Json5(JsonParser parser, String source, Flaws flaws) {
        this.flaws = flaws;
        this.parser = parser;
        this.file = ConfigOriginFactory.newSimple(source);
    }

    public static ConfigObject parse(byte[] content, String source, Flaws flaws) {
        // Jackson recognises a byte order mark only if something follows it.
        int length = Arrays.equals(content, BYTE_ORDER_MARK) ? 0 : content.length;
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), content, 0, length)) {
            return new Json5(parser, source, flaws).document();
        } catch (JacksonException unknownEncoding) {
            throw new SetupException(source + ": not a text file. Save it as UTF-8.");
        }
    }

    private ConfigObject document() {
        try {
            JsonToken first = parser.nextToken();
            if (first == null) {
                return (ConfigObject) Values.of(Map.of(), file);
            }
            if (first != JsonToken.START_OBJECT) {
                throw Key.ROOT.invalid(here(), "must be enclosed in { and }.");
            }
            ConfigValue root = object(Key.ROOT).withOrigin(file);
            lastKey = Key.ROOT;
            if (parser.nextToken() != null) {
                throw Key.ROOT.invalid(here(), "goes on after its closing }.");
            }
            return (ConfigObject) root;
        } catch (JacksonException malformed) {
            throw syntaxError(malformed);
        }
    }

    private ConfigValue value(Key key) {
        ConfigOrigin origin = here();
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(key);
            case START_ARRAY -> list(key);
            case VALUE_NUMBER_INT ->
                Values.of(
                        parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                                ? parser.getBigIntegerValue().toString()
                                : parser.getNumberValue(),
                        origin);
            case VALUE_NUMBER_FLOAT -> Values.of(parser.getDoubleValue(), origin);
            case VALUE_TRUE, VALUE_FALSE -> Values.of(parser.getBooleanValue(), origin);
            case VALUE_NULL -> Values.of(null, origin);
            default -> Values.of(parser.getString(), origin);
        };
    }

    private ConfigValue object(Key key) {
        ConfigOrigin origin = here();
        Map<String, ConfigValue> members = new HashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            lastKey = key.child(name);
            ConfigValue earlier = members.get(name);
            if (earlier != null) {
                flaws.mistake(
                        lastKey,
                        here(),
                        "is given twice; the first is on line "
                                + earlier.origin().lineNumber() + ".");
            }
            parser.nextToken();
            members.put(name, value(lastKey));
        }
        return Values.of(members, origin);
    }

    private ConfigValue list(Key key) {
        ConfigOrigin origin = here();
        List<ConfigValue> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(value(key.element(elements.size())));
        }
        return Values.of(elements, origin);
    }

    private ConfigOrigin here() {
        return file.withLineNumber(parser.currentTokenLocation().getLineNr());
    }

    private SetupException syntaxError(JacksonException malformed) {
        TokenStreamLocation location = Objects.requireNonNullElse(malformed.getLocation(), parser.currentLocation());
        String message = String.valueOf(malformed.getOriginalMessage());
        String advice = ADVICE.stream()
                .filter(entry -> message.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("a key or a value was expected; text must be in straight quotes");
        return new SetupException("%s: %d: not valid JSON5 at column %d%s: %s."
                .formatted(
                        file.description(),
                        location.getLineNr(),
                        location.getColumnNr(),
                        lastKey.equals(Key.ROOT) ? "" : ", after " + lastKey.path(),
                        advice));
    }
}
