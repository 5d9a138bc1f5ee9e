package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.history.LogRecord.Outcome;
import dev.laneway.plugins.llm.history.LogRecord.Snapshot;
import dev.laneway.plugins.llm.history.LogRecord.Withdrawal;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.sdk.runtime.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a conversation's log from its end, and folds the later records into the entries that they change. */
final class LogReader {
    private static final Logger log = LoggerFactory.getLogger(LogReader.class);

    private final List<Entry> newestFirst = new ArrayList<>();
    private final Set<String> withdrawn = new HashSet<>();
    private final Map<String, Outcome> outcomes = new HashMap<>();

    private LogReader() {}

    /**
     * Reads back to the last snapshot. A log that has none within twice the model's context is read only that far, so
     * the cost of a turn has a bound. A resumed turn reads back to its own beginning, to know what it has.
     *
     * @param known stands for its last entry and all earlier records, if the log has that entry
     */
    static Snapshot read(Turn turn, Optional<Snapshot> known, int contextTokens) {
        LogReader reader = new LogReader();
        boolean withinThisTurn = turn.isResumed();
        long left = 2L * contextTokens;
        for (String stored : turn.state().newestFirst()) {
            if (left <= 0 && !withinThisTurn) {
                return reader.result(RequestMessages.LEFT_OUT, 0);
            }
            switch (Json.read(stored, LogRecord.class).orElse(null)) {
                case null -> log.warn("Passing over an unreadable entry in the history of {}", turn.conversationId());
                case Withdrawal withdrawal -> reader.withdrawn.addAll(withdrawal.ids());
                case Outcome outcome -> reader.outcomes.putIfAbsent(outcome.id(), outcome);
                case Snapshot snapshot -> {
                    return reader.endWith(snapshot);
                }
                case Entry entry
                when known.isPresent() && entry.equals(known.get().entries().getLast()) -> {
                    return reader.endWith(known.get());
                }
                case Entry entry -> {
                    // One huge entry must not hide all that came before it from the next summary.
                    left -= Math.min(reader.add(entry).tokens(), contextTokens / 2);
                    withinThisTurn &= !(entry instanceof Entry.Input input)
                            || input.turn().equals(turn.id());
                }
            }
        }
        return reader.result("", 0);
    }

    private Entry add(Entry stored) {
        Entry entry =
                stored instanceof Entry.Step step ? step.withTools(use -> use.with(outcomes.remove(use.id()))) : stored;
        newestFirst.add(entry.without(withdrawn));
        return newestFirst.getLast();
    }

    private Snapshot endWith(Snapshot snapshot) {
        snapshot.entries().reversed().forEach(this::add);
        return result(snapshot.summary(), snapshot.limit());
    }

    private Snapshot result(String summary, int limit) {
        return new Snapshot(summary, newestFirst.reversed(), limit);
    }
}
