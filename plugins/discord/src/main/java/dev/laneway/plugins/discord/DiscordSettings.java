package dev.laneway.plugins.discord;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The checked values of {@code channels.discord}. */
record DiscordSettings(String token, HttpUrl apiUrl, Optional<String> gatewayUrl, Duration sessionGap) {
    static final String TOKEN_REFUSED = "Discord does not accept channels.discord.botToken.";
    static final String RESET_TOKEN = "Reset the token on the Bot page of the developer portal, and copy the new one.";
    static final String WRONG_TOKEN = TOKEN_REFUSED + " " + RESET_TOKEN;
    static final String ALLOW_CONTENT = "Switch on \"Message Content Intent\" on the Bot page of Discord's developer"
            + " portal, and start Laneway again.";

    private static final Pattern TOKEN = Pattern.compile("(?:Bot +)?([\\w.-]+)");

    static DiscordSettings from(Config config) {
        if (!config.hasPath("botToken")) {
            throw new SetupException(
                    "Set channels.discord.botToken to the token on the Bot page of Discord's developer portal.");
        }
        Matcher token = TOKEN.matcher(config.getString("botToken").strip());
        if (!token.matches()) {
            throw new SetupException("channels.discord.botToken is not a bot token. Copy it from the Bot page of"
                    + " Discord's developer portal.");
        }
        HttpUrl apiUrl = HttpUrl.parse(config.getString("apiUrl").strip().replaceFirst("/*$", "/"));
        if (apiUrl == null) {
            throw new SetupException("channels.discord.apiUrl must be an http or https address.");
        }
        Optional<String> gatewayUrl = config.hasPath("gatewayUrl")
                ? Optional.of(config.getString("gatewayUrl").strip())
                : Optional.empty();
        if (gatewayUrl.isPresent() && !isSocketAddress(gatewayUrl.get())) {
            throw new SetupException("channels.discord.gatewayUrl must be a ws or wss address.");
        }
        Duration sessionGap = Duration.ofMillis(config.getLong("sessionGapMs"));
        if (sessionGap.isNegative() || sessionGap.compareTo(IdentifyBackoff.LONGEST_GAP) > 0) {
            throw new SetupException(
                    "channels.discord.sessionGapMs must be from 0 to " + IdentifyBackoff.LONGEST_GAP.toMillis() + ".");
        }
        return new DiscordSettings(token.group(1), apiUrl, gatewayUrl, sessionGap);
    }

    @Override
    public String toString() {
        return apiUrl.redact();
    }

    static boolean isSocketAddress(String address) {
        try {
            return address.matches("wss?://.+") && new URI(address).getAuthority() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
