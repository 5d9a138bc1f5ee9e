package dev.laneway.core.internal.session;

import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.internal.run.LiveRun;
import org.jspecify.annotations.Nullable;

/**
 * A transition that has been staged, for the parts that act on other sessions because of it.
 *
 * @param live the run that held the session when the event came, if any
 */
public record Applied(Transition transition, @Nullable LiveRun live) {
    public String session() {
        return transition.state().record().key();
    }
}
