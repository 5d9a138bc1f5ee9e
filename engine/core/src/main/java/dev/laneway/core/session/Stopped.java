package dev.laneway.core.session;

import dev.laneway.core.message.Entry;
import java.util.List;

/**
 * What stopping a session did.
 *
 * @param cancelled the messages that it ended: waiting ones first, then those of the run
 * @param run whether it stopped a run
 * @param othersRemain whether something of somebody else's was left alone
 */
public record Stopped(List<Entry> cancelled, boolean run, int subagents, boolean othersRemain) {
    /** How many of the messages were not in the run. */
    public int waiting() {
        return (int) cancelled.stream()
                .filter(entry -> entry.progress().run() == null)
                .count();
    }
}
