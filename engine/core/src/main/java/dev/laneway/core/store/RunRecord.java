package dev.laneway.core.store;

import dev.laneway.core.message.RunId;

/**
 * A run that has not ended. Its messages are those whose progress names it.
 *
 * @param live whether a process is executing it. Found set at start, it proves a crash; a clean stop clears it.
 * @param launches how often it has been started
 * @param deferredAt when its runtime first said "not now", in milliseconds since the epoch; zero if it has not
 */
public record RunRecord(
        String session, RunId id, String conversation, boolean live, int launches, int crashes, long deferredAt) {
    public RunRecord launched() {
        return new RunRecord(session, id, conversation, true, launches + 1, crashes, deferredAt);
    }

    public RunRecord suspended() {
        return new RunRecord(session, id, conversation, false, launches, crashes, deferredAt);
    }

    public RunRecord crashed() {
        return new RunRecord(session, id, conversation, false, launches, crashes + 1, deferredAt);
    }

    public RunRecord deferred(long at) {
        return new RunRecord(session, id, conversation, false, launches, crashes, at);
    }
}
