package dev.laneway.core.internal.channel;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.delivery.Sending;
import dev.laneway.core.internal.inbox.ChannelInbox;
import java.util.function.Supplier;

/**
 * What a connection works with. In a cluster all of it belongs to one epoch of one account, so nothing that is left of a
 * connection can commit once the account has been lost.
 *
 * @param canBeLost false on a lone node
 */
record Hold(Commits commits, Sending sending, Supplier<ChannelInbox> inbox, boolean canBeLost) {
    boolean isOver() {
        return canBeLost && !commits.isOpen();
    }

    /** Blocks until the account is known to be still this node's, and throws if it is not. */
    void confirm() {
        if (canBeLost) {
            commits.confirmed().join();
        }
    }
}
