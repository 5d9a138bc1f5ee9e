package dev.laneway.core.api;

import dev.laneway.core.event.Diagnosis;
import java.util.List;

/** The stuck-session check. */
public interface Watchdog {
    /** What the last tick found and left as it was. */
    List<Diagnosis> findings();

    /** The latest aborts and releases, newest first. */
    List<Diagnosis> recoveries();
}
