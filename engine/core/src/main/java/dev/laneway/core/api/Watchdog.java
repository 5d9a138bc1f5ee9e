package dev.laneway.core.api;

import dev.laneway.core.event.Diagnosis;
import java.time.Instant;
import java.util.List;

/** The stuck-session check, and the outages that hold sessions up. */
public interface Watchdog {
    /** What the last tick found and left as it was. */
    List<Diagnosis> findings();

    /** The latest aborts and releases, newest first. */
    List<Diagnosis> recoveries();

    /** The runtimes whose providers are out of service now, by their ids. */
    List<Outage> outages();

    /**
     * A runtime that says "not now".
     *
     * @param reason what it last said. It may quote the provider, and is for an admin.
     */
    record Outage(String runtime, Instant since, String reason) {}
}
