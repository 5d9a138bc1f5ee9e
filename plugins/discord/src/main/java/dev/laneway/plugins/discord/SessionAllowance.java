package dev.laneway.plugins.discord;

import java.time.Duration;
import net.dv8tion.jda.api.utils.data.DataObject;

/** How many more sessions Discord lets the bot open today. */
record SessionAllowance(int remaining, Duration untilReset) {
    /** These stay unused: other programs may share the token. */
    private static final int SPARE_SESSIONS = 50;

    /** @param offer Discord's answer to "Get Gateway Bot" */
    static SessionAllowance of(DataObject offer) {
        DataObject limit = offer.getObject("session_start_limit");
        return new SessionAllowance(limit.getInt("remaining"), Duration.ofMillis(limit.getLong("reset_after")));
    }

    boolean isNearlyUsed() {
        return remaining <= SPARE_SESSIONS;
    }

    String problem() {
        return "The bot has nearly used up Discord's daily sessions, and would lose its token. The limit resets in "
                + untilReset.toMinutes() + " min.";
    }
}
