package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.history.LogRecord.Snapshot;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * The histories of the latest conversations, each as it was when its last turn had begun, so that the next turn reads only
 * what the log has gained since.
 *
 * <p>Nothing has to keep these up to date. Each ends with a message that names its turn, and counts only if the reader meets
 * that very message in the log. The log only grows, so all before that message is then as it is here.
 */
public final class RecentHistories {
    /** Some megabytes. */
    private static final int MOST_TOKENS = 500_000;

    private final SequencedMap<String, Kept> oldestFirst = new LinkedHashMap<>();
    private int tokens;

    synchronized Optional<Snapshot> take(String conversation) {
        Optional<Kept> kept = Optional.ofNullable(oldestFirst.remove(conversation));
        tokens -= kept.map(Kept::tokens).orElse(0);
        return kept.map(Kept::history);
    }

    synchronized void keep(String conversation, Snapshot history, int itsTokens) {
        var unused = take(conversation);
        oldestFirst.put(conversation, new Kept(history, itsTokens));
        tokens += itsTokens;
        while (tokens > MOST_TOKENS) {
            tokens -= oldestFirst.pollFirstEntry().getValue().tokens();
        }
    }

    private record Kept(Snapshot history, int tokens) {}
}
