package dev.laneway.core.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a shard must know of a message that has no outcome, before it loads that message's session.
 *
 * @param owner as {@link dev.laneway.core.message.Origin#owner()} gives it
 */
public record OpenMessage(
        long number,
        String session,
        String owner,
        String channel,
        List<String> lanes,
        @Nullable String runtime,
        long textBytes,
        long fileBytes) {}
