package dev.laneway.plugins.discord;

import java.net.URI;
import java.time.Duration;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataObject;

/** Where the bot may open a session, and how many more Discord allows today. */
record GatewayOffer(URI address, int remaining, Duration untilReset) {
    /** These stay unused: other programs may share the token. */
    private static final int SPARE_SESSIONS = 50;

    static GatewayOffer fetch(DiscordRest rest, DiscordSettings settings) throws RestException, InterruptedException {
        return rest.object(Route.Misc.GATEWAY_BOT.compile(), "", offer -> {
            String address = settings.gatewayUrl().orElseGet(() -> offer.getString("url"));
            if (!DiscordSettings.isSocketAddress(address)) {
                throw new IllegalArgumentException("It is no socket's address");
            }
            DataObject limit = offer.getObject("session_start_limit");
            return new GatewayOffer(
                    URI.create(address), limit.getInt("remaining"), Duration.ofMillis(limit.getLong("reset_after")));
        });
    }

    boolean isNearlyUsed() {
        return remaining <= SPARE_SESSIONS;
    }

    String problem() {
        return "The bot has nearly used up Discord's daily sessions, and would lose its token. The limit resets in "
                + untilReset.toMinutes() + " min.";
    }
}
