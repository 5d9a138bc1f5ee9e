package dev.laneway.gateway.init;

import java.util.Locale;
import java.util.regex.Pattern;

/** The chat platforms that a first configuration can connect. */
enum Platform {
    TELEGRAM("from @BotFather", "(bot)?\\d+:[\\w-]+"),
    DISCORD("from the Bot page of the developer portal", "(Bot )?[\\w-]+\\.[\\w-]+\\.[\\w-]+");

    final String whereTheTokenIs;

    @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
    private final Pattern token;

    Platform(String whereTheTokenIs, String token) {
        this.whereTheTokenIs = whereTheTokenIs;
        this.token = Pattern.compile(token);
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    String tokenVariable() {
        return name() + "_BOT_TOKEN";
    }

    /** A token is typed unseen, so a bad paste is caught while it can still be repeated. */
    boolean looksLikeToken(String typed) {
        return token.matcher(typed).matches();
    }
}
