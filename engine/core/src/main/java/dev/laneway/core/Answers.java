package dev.laneway.core;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Completes the results of {@link Laneway#ask} from each message's last event. */
final class Answers implements Consumer<EngineEvent> {
    private final Threads threads;
    private final Map<Key, List<CompletableFuture<Answer>>> waiting = new HashMap<>();

    Answers(Threads threads) {
        this.threads = threads;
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
        }
    }

    private synchronized void complete(MessageStatus status) {
        if (!waiting.isEmpty()) {
            Message message = status.message();
            List<CompletableFuture<Answer>> answers =
                    waiting.remove(new Key(message.session(), message.route(), message.id()));
            if (answers != null) {
                Answer answer = new Answer(status.state(), status.progress().reason(), status.answer());
                // On a thread of its own, since what the caller chains to it may block, even on another answer.
                threads.startVirtual("An answer", () -> answers.forEach(result -> result.complete(answer)));
            }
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
