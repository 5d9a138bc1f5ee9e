package dev.laneway.core.internal.admission;

import dev.laneway.core.message.Reason;

/** A message or an edit is past a limit, or a filter did not pass it. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Reason reason;

    Refusal(Reason reason) {
        super(reason.sentence(), null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
