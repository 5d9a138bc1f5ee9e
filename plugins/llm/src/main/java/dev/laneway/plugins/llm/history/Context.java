package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.model.Listener;
import dev.laneway.plugins.llm.model.Model;
import dev.langchain4j.data.message.ChatMessage;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one model call sends of the history. A provider that refuses a request does not say which message is at fault,
 * so each change is made on trial, and reaches the history only once the request is accepted with it.
 *
 * <p>Each method that changes the request returns false if it could not make it any smaller.
 */
public final class Context {
    private static final int LEAST_RESULT_TOKENS = 50;

    private final History history;
    private final boolean isStandIn;
    private final Summariser summariser;
    private final Set<String> suspectImages = new HashSet<>();
    private Excerpt stored;
    private Excerpt changed;

    /** What is sent instead of {@link #changed}: its end alone, with nothing to stand for the rest. */
    private @Nullable Excerpt trimmed;

    private int trims;
    private boolean mayLeaveSummaryToLater;

    /**
     * Changes nothing yet.
     *
     * @param isStandIn whether the model is a fallback, whose limits must cost the main model nothing of the history
     */
    public Context(History history, Model model, boolean isStandIn) {
        this.isStandIn = isStandIn;
        this.history = history;
        summariser = new Summariser(model, Listener.ofTokens(history.turn()::reportTokens));
        stored = history.whole();
        changed = stored;
    }

    /** Whether the history has outgrown what the model takes, so that {@link #summariseToFit} is due. */
    public boolean isOverfull() {
        return history.limit() > 0 || stored.tokens() > history.budget();
    }

    /** Summarises all but the newest third, so that many turns pass before the cached prefix changes again. */
    public void summariseToFit() throws InterruptedException {
        int limit = history.limit() > 0 ? Math.min(history.limit(), history.budget()) : history.budget();
        if ((summarise(limit, history.budget()) || history.limit() > 0) && trimmed == null && !isStandIn) {
            history.replaceWith(changed, 0);
            stored = changed;
        }
    }

    /** Reasoning goes only to the model that wrote it. */
    public List<ChatMessage> messages(String model) {
        return RequestMessages.of(sent(), model, history.images(), suspectImages);
    }

    /** Makes the request about half as long: by cutting the newest tool results if they are most of it, else by a summary. */
    public boolean shorten() throws InterruptedException {
        int half = sent().tokens() / 2;
        boolean resultsAreMost =
                sent().awaitedStep().filter(step -> resultTokens(step) > half).isPresent();
        return (resultsAreMost && halveResults())
                || (trimmed == null ? summarise(half, half) : trim())
                || halveResults();
    }

    /** Leaves out the images that the model has never accepted or, if there are none, all. */
    public boolean leaveOutImages() {
        List<Entry> entries = sent().entries();
        List<String> shown = storedImages(entries.subList(EarlierImages.firstRecent(entries), entries.size()));
        return suspectImages.addAll(storedImages(sent().unanswered()).stream()
                        .filter(shown::contains)
                        .toList())
                || suspectImages.addAll(shown);
    }

    /** Leaves out what earlier turns added and the model never accepted. */
    public boolean leaveOutEarlierInput() {
        Set<String> ids =
                sent().leftByFailedTurns().stream().flatMap(Entry::inputIds).collect(Collectors.toSet());
        return change(entry -> entry.without(ids));
    }

    public boolean leaveOutReasoning() {
        return change(Entry::withoutReasoning);
    }

    /**
     * Leaves out the older half of the history, then most of it, then all. It is for a refusal that may have nothing to
     * do with the history, so nothing is summarised unless it helps. What was tried before did not, and is undone.
     */
    public boolean trim() {
        int tokens = stored.tokens();
        while (trims < 3) {
            trims++;
            Excerpt.Parts parts = stored.split(trims == 1 ? tokens / 2 : trims == 2 ? tokens / 8 : 0);
            Excerpt next = new Excerpt(
                    stored.turn(),
                    trims < 3 && !stored.summary().isEmpty() ? stored.summary() : RequestMessages.LEFT_OUT,
                    parts.newer());
            boolean dropsSomething =
                    !parts.older().isEmpty() || (trims == 3 && !stored.summary().isEmpty());
            if (dropsSomething && !next.equals(trimmed)) {
                suspectImages.clear();
                changed = stored;
                trimmed = next;
                mayLeaveSummaryToLater = false;
                return true;
            }
        }
        return false;
    }

    /** Leaves out all earlier turns if the last one failed too, since one of them may be why. */
    public boolean trimAfterFailedTurn() {
        if (stored.leftByFailedTurns().isEmpty()
                || stored.unanswered().size() == stored.entries().size()) {
            return false;
        }
        trims = Math.max(trims, 2);
        return trim();
    }

    public boolean isTrimmed() {
        return trimmed != null;
    }

    public boolean isWithoutImages() {
        return !suspectImages.isEmpty();
    }

    /** The model has taken the request, so what was left out was at fault. */
    public void accepted() {
        if (isStandIn) {
            return;
        }
        suspectImages.forEach(history.images()::remove);
        if (trimmed != null && !mayLeaveSummaryToLater) {
            history.replaceWith(changed, Math.max(1, trimmed.tokens()));
        } else if (!changed.equals(stored)) {
            history.replaceWith(changed, 0);
        }
    }

    private Excerpt sent() {
        return trimmed == null ? changed : trimmed;
    }

    /** @param requestTokens what a request for the summary is believed to have room for */
    private boolean summarise(int limit, int requestTokens) throws InterruptedException {
        Excerpt.Parts parts = changed.split(isStandIn ? limit / 3 * 2 : limit / 3);
        if (parts.older().isEmpty()) {
            return false;
        }
        Optional<String> summary =
                isStandIn ? Optional.empty() : summariser.summarise(changed.summary(), parts.older(), requestTokens);
        if (summary.isPresent()) {
            changed = new Excerpt(changed.turn(), summary.get(), parts.newer());
        } else {
            // Nothing is given up for an outage: a later call to the main model makes the summary.
            trimmed = new Excerpt(
                    changed.turn(), (changed.summary() + "\n\n" + RequestMessages.LEFT_OUT).strip(), parts.newer());
            mayLeaveSummaryToLater = true;
        }
        return true;
    }

    /** Cuts the longest of the results that the model has not read yet, or of the arguments that led to them. */
    public boolean halveResults() {
        Entry.Step awaited = sent().awaitedStep().orElse(null);
        if (awaited == null) {
            return false;
        }
        int longest = awaited.tools().stream()
                .mapToInt(use -> Math.max(Tokens.estimate(use.result()), Tokens.estimate(use.arguments())))
                .max()
                .orElse(0);
        Entry.Step halved =
                awaited.withTools(use -> use.with(Tokens.clip(use.result(), longest / 2), use.failed(), use.images())
                        .withArgumentsWithin(longest / 2));
        return longest / 2 >= LEAST_RESULT_TOKENS && change(entry -> entry.equals(awaited) ? halved : entry);
    }

    private boolean change(UnaryOperator<Entry> change) {
        Excerpt before = sent();
        changed = changed.with(change);
        trimmed = trimmed == null ? null : trimmed.with(change);
        return !sent().equals(before);
    }

    private static int resultTokens(Entry.Step step) {
        return step.tools().stream()
                .mapToInt(use -> Tokens.estimate(use.result()))
                .sum();
    }

    private List<String> storedImages(List<Entry> entries) {
        return entries.stream()
                .flatMap(entry -> entry.allImages().stream())
                .map(Entry.Image::key)
                .filter(history.images()::has)
                .toList();
    }
}
