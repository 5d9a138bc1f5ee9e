package dev.laneway.core.session;

import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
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
