package dev.laneway.core;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Completes the results of {@link Laneway#ask} from each message's last event. */
final class Answers implements Consumer<EngineEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(Answers.class);
    private static final long LOOK_EVERY_MS = 2000;

    private final Threads threads;
    private final Timekeeper time;
    private final Store store;
    private final Function<Entry, Answer> replay;
    private final Map<Key, List<CompletableFuture<Answer>>> waiting = new HashMap<>();

    /** Those whose events may have been lost between two nodes, and that are looked for in the store until they have ended. */
    private final Set<Key> doubted = new HashSet<>();

    private boolean isLooking;

    Answers(Threads threads, Timekeeper time, Store store, Function<Entry, Answer> replay) {
        this.threads = threads;
        this.time = time;
        this.store = store;
        this.replay = replay;
    }

    /** Must be called before the submission is made, so that no event can pass unseen. */
    synchronized CompletableFuture<Answer> expect(Submission submission) {
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        waiting.computeIfAbsent(
                        new Key(submission.session(), submission.route(), submission.id()), key -> new ArrayList<>(1))
                .add(answer);
        return answer;
    }

    /** Takes back an expectation that no event will meet. */
    @SuppressWarnings("UndefinedEquals") // It is this very future that is meant.
    synchronized void forget(Submission submission, CompletableFuture<Answer> answer) {
        waiting.computeIfPresent(
                new Key(submission.session(), submission.route(), submission.id()),
                (key, answers) -> answers.remove(answer) && answers.isEmpty() ? null : answers);
    }

    @Override
    public void accept(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                && status.state().isOutcome()) {
            complete(status);
        } else if (event instanceof EngineEvent.Missed) {
            doubtAll();
        }
    }

    private synchronized void complete(MessageStatus status) {
        if (!waiting.isEmpty()) {
            Message message = status.message();
            complete(
                    new Key(message.session(), message.route(), message.id()),
                    new Answer(status.state(), status.progress().reason(), status.answer()));
        }
    }

    private synchronized void complete(Key key, Answer answer) {
        List<CompletableFuture<Answer>> answers = waiting.remove(key);
        if (answers != null) {
            // On a thread of its own, since what the caller chains to it may block, even on another answer.
            threads.startVirtual("An answer", () -> answers.forEach(result -> result.complete(answer)));
        }
    }

    private synchronized void doubtAll() {
        doubted.addAll(waiting.keySet());
        if (!isLooking) {
            lookLater(0);
        }
    }

    private synchronized void lookLater(long delayMs) {
        doubted.retainAll(waiting.keySet());
        isLooking = !doubted.isEmpty();
        if (isLooking) {
            List<Key> keys = List.copyOf(doubted);
            time.after(delayMs, () -> threads.startVirtual("Looking for answers", () -> look(keys)));
        }
    }

    private void look(List<Key> keys) {
        try {
            for (Key key : keys) {
                SeenIds.find(key.route(), key.id(), store)
                        .filter(entry -> entry.state().isOutcome())
                        .ifPresent(ended -> complete(key, replay.apply(ended)));
            }
        } catch (StoreException e) {
            LOG.debug("Answers are looked for again later: {}", e.getMessage());
        } finally {
            lookLater(LOOK_EVERY_MS);
        }
    }

    synchronized void abandon() {
        IllegalStateException stopped =
                new IllegalStateException("Laneway stopped first. A stored message runs at the next start.");
        List.copyOf(waiting.values())
                .forEach(answers -> List.copyOf(answers).forEach(answer -> answer.completeExceptionally(stopped)));
        waiting.clear();
    }

    private record Key(String session, Route route, String id) {}
}
