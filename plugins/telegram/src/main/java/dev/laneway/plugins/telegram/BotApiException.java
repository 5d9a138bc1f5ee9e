package dev.laneway.plugins.telegram;

import dev.laneway.sdk.channel.PlatformException;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A call to the Bot API that did not succeed. Its status is Telegram's error code. */
final class BotApiException extends PlatformException {
    private static final long serialVersionUID = 1L;

    private final String description;
    private final @Nullable Long migratedTo;

    BotApiException(int code, String description) {
        this(code, description, Duration.ZERO, null);
    }

    BotApiException(int code, String description, Duration retryAfter, @Nullable Long migratedTo) {
        super("Telegram", code, description, retryAfter);
        this.description = description;
        this.migratedTo = migratedTo;
    }

    /** The supergroup that the addressed group has become. */
    @Nullable
    Long migratedTo() {
        return migratedTo;
    }

    boolean says(String lowerCasePhrase) {
        return description.toLowerCase(Locale.ROOT).contains(lowerCasePhrase);
    }
}
