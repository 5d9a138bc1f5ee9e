package dev.laneway.plugins.llm.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A conversation as a request could hold it: a summary of its beginning, then entries. Immutable.
 *
 * @param turn the turn that is running, whose own messages always stay
 * @param summary empty if the entries are all there is
 */
record Excerpt(String turn, String summary, List<Entry> entries) {
    int tokens() {
        int tokens = Tokens.estimate(summary);
        int firstWithImages = EarlierImages.firstRecent(entries);
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            tokens += entry.tokens()
                    + (i < firstWithImages ? 0 : entry.allImages().size() * Entry.IMAGE_TOKENS);
        }
        return tokens;
    }

    Excerpt with(UnaryOperator<Entry> change) {
        return new Excerpt(turn, summary, entries.stream().map(change).toList());
    }

    /**
     * Parts the entries. The newer part has this turn's messages, the step that the model is waiting for, and as many of
     * the newest others as fit into the tokens. It begins with a message.
     */
    Parts split(int tokens) {
        Entry awaited = awaitedStep().orElse(null);
        List<Entry> older = new ArrayList<>();
        List<Entry> newer = new ArrayList<>();
        long left = tokens;
        for (Entry entry : entries.reversed()) {
            left -= entry.tokens();
            (left >= 0 || isOwnInput(entry) || entry.equals(awaited) ? newer : older).add(entry);
        }
        while (!(newer.getLast() instanceof Entry.Input)) {
            older.addFirst(newer.removeLast());
        }
        return new Parts(older.reversed(), newer.reversed());
    }

    /** The step whose results the model has not read yet, if there is one. */
    Optional<Entry.Step> awaitedStep() {
        for (Entry entry : entries.reversed()) {
            if (!(entry instanceof Entry.Input)) {
                return entry instanceof Entry.Step step ? Optional.of(step) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** The entries since the model last wrote something, with the results of the calls that it then made. */
    List<Entry> unanswered() {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry instanceof Entry.Step) {
                return entries.subList(i, entries.size());
            }
            if (entry instanceof Entry.Answer || (entry instanceof Entry.Unfinished(String text) && !text.isEmpty())) {
                return entries.subList(i + 1, entries.size());
            }
        }
        return entries;
    }

    /** Those of the {@link #unanswered} entries that earlier turns left behind. */
    List<Entry> leftByFailedTurns() {
        List<Entry> unanswered = unanswered();
        int end = unanswered.size();
        while (end > 0 && !(unanswered.get(end - 1) instanceof Entry.Unfinished)) {
            end--;
        }
        return unanswered.subList(0, end);
    }

    private boolean isOwnInput(Entry entry) {
        return entry instanceof Entry.Input input && input.turn().equals(turn);
    }

    record Parts(List<Entry> older, List<Entry> newer) {}
}
