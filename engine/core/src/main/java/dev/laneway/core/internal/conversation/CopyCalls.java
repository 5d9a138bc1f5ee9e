package dev.laneway.core.internal.conversation;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What each node is asked about the files that runtimes keep on its machine. */
interface CopyCalls {
    /**
     * Has a runtime forget a conversation, once no run here is at work on it.
     *
     * @param space where the conversation's values are set aside, which names it and its runtime
     * @param mayGiveUp whether a runtime that is missing is waited for no longer
     */
    CompletableFuture<Told> forget(String space, Map<String, String> values, boolean mayGiveUp);

    /** Writes a runtime's database anew if it is on this machine, and gives a warning if that fails. */
    CompletableFuture<List<String>> rewrite(String database);

    /**
     * What came of telling a runtime.
     *
     * @param isDone if not, it is to be told again
     * @param databases the paths of those that may still have deleted text in them
     */
    record Told(boolean isDone, List<String> databases, List<String> warnings) {}
}
