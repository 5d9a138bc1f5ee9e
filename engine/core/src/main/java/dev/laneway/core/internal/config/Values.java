package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What single values mean. Text counts as a number or a flag, because a variable can only give text. */
public final class Values {
    private static final int LONGEST_SHOWN = 40;

    private Values() {}

    public static ConfigValue of(@Nullable Object value, ConfigOrigin origin) {
        return ConfigValueFactory.fromAnyRef(value).withOrigin(origin);
    }

    public static boolean isScalar(ConfigValue value) {
        return switch (value.valueType()) {
            case STRING, NUMBER, BOOLEAN -> true;
            case OBJECT, LIST, NULL -> false;
        };
    }

    static boolean isFilledIn(ConfigValue value) {
        return !Provenance.FILLED_IN.of(value.origin()).isEmpty();
    }

    public static Optional<String> text(ConfigValue value) {
        return isScalar(value) ? Optional.of(value.atKey("value").getString("value")) : Optional.empty();
    }

    public static Optional<BigDecimal> number(ConfigValue value) {
        try {
            return text(value)
                    .map(String::strip)
                    .filter(text -> text.length() <= LONGEST_SHOWN)
                    .map(BigDecimal::new);
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    public static Optional<Boolean> flag(ConfigValue value) {
        return text(value).flatMap(text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> Optional.of(true);
            case "false", "no", "off" -> Optional.of(false);
            default -> Optional.empty();
        });
    }

    /** The value's type, for an error about a key that may hold a secret. */
    public static String type(ConfigValue value) {
        return switch (value.valueType()) {
            case STRING -> "text";
            case NUMBER -> "a number";
            case BOOLEAN -> "true or false";
            case OBJECT -> "a section";
            case LIST -> "a list";
            case NULL -> "null";
        };
    }

    /** The value, for an error about a key that holds no secret. What came from a variable still may be one. */
    public static String shown(ConfigValue value) {
        if (isFilledIn(value)) {
            return Provenance.FILE.of(value.origin()).isEmpty() ? "what its variable holds" : "what its file holds";
        }
        return isScalar(value) && value.render().length() <= LONGEST_SHOWN ? value.render() : type(value);
    }
}
