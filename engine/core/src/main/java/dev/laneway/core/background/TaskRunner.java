package dev.laneway.core.background;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.admission.Intake;
import dev.laneway.core.commit.Numbers;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.queue.Effect;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.session.SessionObserver;
import dev.laneway.core.session.Sessions;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.runtime.RunResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Starts tasks, follows their sessions to their end, and takes their results to their parents. On the commit loop. */
@Singleton
final class TaskRunner implements SessionObserver {
    private static final int DETAIL_LENGTH = 500;

    /** Of a result that goes back as a message. Even in the widest characters, it stays within a message's limit. */
    private static final int RESULT_LENGTH = 300_000;

    private final TaskBook book;
    private final Sessions sessions;
    private final Intake intake;
    private final Numbers numbers;
    private final Timekeeper time;
    private final Map<Long, CompletableFuture<RunResult>> awaited = new HashMap<>();

    @Inject
    TaskRunner(TaskBook book, Sessions sessions, Intake intake, Numbers numbers, Timekeeper time) {
        this.book = book;
        this.sessions = sessions;
        this.intake = intake;
        this.numbers = numbers;
        this.time = time;
    }

    /** Records a task. Nothing runs until it is {@linkplain #start started}. */
    Task create(Transaction transaction, Task.Kind kind, String name, Task.@Nullable Parent parent) {
        Task task = new Task(numbers.next(), kind, name, parent, Task.State.WAITING, time.wallClock(), 0, 0, "");
        book.put(transaction, task);
        return task;
    }

    void start(Transaction transaction, Task task, Origin origin, String prompt, Intake.Placement placement) {
        intake.prompt(transaction, task.session(), origin, prompt, placement);
    }

    void await(Transaction transaction, Task task, CompletableFuture<RunResult> result) {
        transaction.put(awaited, task.id(), result);
    }

    /** Ends a task that has not ended, with its own subagents. Returns whether it had not. */
    boolean end(Transaction transaction, long id, Task.State state, String reason) {
        Optional<Task> task = book.find(id).filter(found -> !found.state().hasEnded());
        task.ifPresent(found -> {
            book.put(transaction, ended(found, state, reason));
            wake(transaction, found, state, reason);
            sessions.stop(transaction, found.session(), Requester.ADMIN, Reason.Code.STOPPED.because(reason));
        });
        return task.isPresent();
    }

    @Override
    public int stopSubagents(Transaction transaction, String session, Requester requester) {
        return cancel(
                transaction,
                session,
                parent -> requester.admin() || parent.origin().owners().contains(requester.owner()));
    }

    private int cancel(Transaction transaction, String session, Predicate<Task.Parent> matches) {
        List<Task> children = book.under(session).stream()
                .filter(task -> matches.test(requireNonNull(task.parent())))
                .toList();
        children.forEach(child -> end(transaction, child.id(), Task.State.CANCELLED, "its parent was stopped"));
        return children.size();
    }

    @Override
    public void observe(Transaction transaction, Transition transition, @Nullable LiveRun live) {
        String session = transition.state().record().key();
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Concluded end && wasStopped(end, transition)) {
                cancel(transaction, session, parent -> parent.run() == end.run().number());
            }
        }
        book.ofSession(session).ifPresent(task -> follow(transaction, task, transition, live));
    }

    private static boolean wasStopped(Effect.Concluded end, Transition transition) {
        return end.outcome() == MessageState.CANCELLED || transition.effects().contains(new Effect.Abort(end.run()));
    }

    /**
     * A task is open for as long as its session has a message open. The result of a subagent of its own can thus open
     * it again, so that the turn which answers that result can be seen and stopped, and reaches the parent too.
     */
    private void follow(Transaction transaction, Task task, Transition transition, @Nullable LiveRun live) {
        boolean busy = transition.state().open().findAny().isPresent();
        if (task.state().hasEnded() && !busy) {
            return;
        }
        Task now = task.state().hasEnded() ? task.in(Task.State.WAITING, 0, "") : task;
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Launch) {
                now = now.started(time.wallClock());
            } else if (effect instanceof Effect.Report(MessageStatus status) && endsATurn(status)) {
                Task.State state = stateOf(status);
                String text = state == Task.State.SUCCEEDED && live != null
                        ? live.text()
                        : status.standing().reason();
                now = busy ? now.in(Task.State.WAITING, 0, "") : ended(now, state, text);
                handOver(transaction, task, state, text);
            }
        }
        if (!now.equals(task)) {
            book.put(transaction, now);
        }
    }

    /** Whether this is the outcome of a run's lead, or of a message that was to lead one. */
    private static boolean endsATurn(MessageStatus status) {
        RunId run = status.standing().run();
        return run == null
                ? status.state() == MessageState.CANCELLED || status.state() == MessageState.FAILED
                : status.state().isOutcome() && run.number() == status.message().number();
    }

    private static Task.State stateOf(MessageStatus ended) {
        return switch (ended.state()) {
            case ANSWERED -> Task.State.SUCCEEDED;
            case CANCELLED, SUPERSEDED -> Task.State.CANCELLED;
            case FAILED, DROPPED, REJECTED, SUMMARIZED ->
                ended.standing().why().code() == Reason.Code.TIMED_OUT
                        ? Task.State.TIMED_OUT
                        : ended.standing().why().code() == Reason.Code.CRASHED ? Task.State.LOST : Task.State.FAILED;
            case WAITING, STEERING, RUNNING -> throw new IllegalArgumentException("Not an outcome: " + ended.state());
        };
    }

    private Task ended(Task task, Task.State state, String text) {
        return task.in(state, time.wallClock(), Excerpts.oneLine(text, DETAIL_LENGTH));
    }

    /** Gives a result to the call that waits for it, or else to the parent's session. */
    private void handOver(Transaction transaction, Task task, Task.State state, String text) {
        Task.Parent parent = task.parent();
        // The parent of a lost call asks again by itself, so it needs no word of that.
        boolean unwanted =
                state == Task.State.CANCELLED || (state == Task.State.LOST && parent != null && parent.awaited());
        if (!wake(transaction, task, state, text) && parent != null && !unwanted) {
            String news = "Subagent " + task.id() + " (" + task.name() + ") "
                    + (state == Task.State.SUCCEEDED ? "has finished:\n\n" : "did not finish: ")
                    + (text.length() > RESULT_LENGTH
                            ? text.substring(0, RESULT_LENGTH) + "\n\n(The rest is cut.)"
                            : text);
            intake.prompt(transaction, parent.session(), parent.origin(), news, parent.placement());
        }
    }

    private boolean wake(Transaction transaction, Task task, Task.State state, String text) {
        CompletableFuture<RunResult> waiter = awaited.get(task.id());
        if (waiter == null) {
            return false;
        }
        transaction.put(awaited, task.id(), null);
        transaction.afterCommit(
                () -> waiter.complete(state == Task.State.SUCCEEDED ? RunResult.answer(text) : RunResult.failed(text)));
        return true;
    }
}
