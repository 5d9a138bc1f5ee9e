package dev.laneway.sdk.net;

import java.util.Locale;
import java.util.Map;

/** Environment variables as people write them. */
final class Variables {
    private final Map<String, String> environment;

    Variables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Empty if it is not set. Quotes around it are dropped, since Docker's env files keep them. */
    String value(String name) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty() ? "" : value.replaceFirst("^([\"'])(.*)\\1$", "$2");
    }

    /** The name that counts: the lower-case one if it is set, as for curl. */
    String spelling(String lowerCase) {
        return value(lowerCase).isEmpty() ? lowerCase.toUpperCase(Locale.ROOT) : lowerCase;
    }
}
