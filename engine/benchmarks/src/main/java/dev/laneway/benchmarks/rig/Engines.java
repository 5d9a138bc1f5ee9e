package dev.laneway.benchmarks.rig;

import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.store.SqliteStore;
import java.nio.file.Path;

/** Engines on the real store, in which every message gets a turn of its own as soon as it can. */
public final class Engines {
    public static final int SLOTS = 8;

    private Engines() {}

    public static LanewayBuilder on(Path store) {
        return on(store, "");
    }

    /** With further keys of the configuration, in JSON5. */
    public static LanewayBuilder on(Path store, String moreConfig) {
        return on(store, "", moreConfig);
    }

    /** As the other, with further keys under {@code agents} too. */
    public static LanewayBuilder on(Path store, String underAgents, String moreConfig) {
        return Laneway.builder().store(() -> SqliteStore.open(store)).config("""
                {
                  agents: {defaults: {maxConcurrent: %d}, %s},
                  messages: {queue: {mode: 'followup', debounceMs: 0, cap: 1000, drop: 'new'}},
                  %s
                }""".formatted(
                        SLOTS, underAgents, moreConfig));
    }
}
