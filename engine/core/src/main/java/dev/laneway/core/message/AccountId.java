package dev.laneway.core.message;

import dev.laneway.sdk.Route;

/**
 * One configured account of a channel. To the engine each account is a channel of its own, so whatever is kept by
 * {@link Route#channel()} is kept apart for each.
 *
 * @param channel the id of the channel's plugin
 */
public record AccountId(String channel, String name) {
    /** Reads a route's channel: {@code chat} is the account {@code default}, and {@code chat/sales} a named one. */
    public static AccountId of(String id) {
        int slash = id.indexOf('/');
        return slash < 0
                ? new AccountId(id, Route.DEFAULT_ACCOUNT)
                : new AccountId(id.substring(0, slash), id.substring(slash + 1));
    }

    public boolean isDefault() {
        return name.equals(Route.DEFAULT_ACCOUNT);
    }

    /** What its routes have as their channel. */
    public String id() {
        return isDefault() ? channel : channel + "/" + name;
    }
}
