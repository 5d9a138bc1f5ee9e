package dev.laneway.gateway.protocol;

import org.jspecify.annotations.Nullable;

/**
 * The session whose rows a connection read last. It is told of the first change after each read and of no further one, so
 * a slow client has at most one such event waiting, however busy the session is.
 */
final class RowWatch {
    private final Identity identity;
    private final Outgoing outgoing;
    private @Nullable String session;
    private boolean isTold;

    RowWatch(Identity identity, Outgoing outgoing) {
        this.identity = identity;
        this.outgoing = outgoing;
    }

    synchronized void begin(String watched) {
        session = watched;
        isTold = false;
    }

    /** @param all whether settled rows may have changed too, which the next read would not find by itself */
    void changed(String changed, boolean all) {
        if (isNews(changed, all)) {
            outgoing.send(
                    Outgoing.Subject.all(changed),
                    Frames.event("chat.changed", new Changed(identity.shownKey(changed), Wire.onlyIf(all))));
        }
    }

    private synchronized boolean isNews(String changed, boolean all) {
        boolean isNews = changed.equals(session) && (all || !isTold);
        isTold |= isNews;
        return isNews;
    }

    private record Changed(String sessionKey, @Nullable Boolean all) {}
}
