package dev.laneway.sdk.check;

import java.util.List;

/** A capability of a runtime or a channel: it can try the services that it is configured to use. */
public interface OnlineCheck {
    /**
     * Makes one tiny call to each service, without retries, and says how each went.
     *
     * <p>{@code laneway doctor --online} calls this once, on a thread of its own and an instance built for it: a
     * channel has not been started, and a runtime has run no turn. A gateway may be running with the same settings
     * meanwhile, so the check must take no waiting message, post nothing in a chat and change nothing that is stored.
     * It may block, and is interrupted after a minute. Whatever it throws is shown as one failed result.
     */
    List<CheckResult> checkOnline() throws InterruptedException;
}
