package dev.laneway.core.internal.background;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.session.Applied;
import dev.laneway.core.internal.session.EnginePrompts;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.session.Stopped;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Subagents;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Starts tasks, follows their sessions to their end, and takes their results to their parents. On the commit loop. */
public final class TaskRunner {
    private static final int NAME_LENGTH = 80;
    private static final int DETAIL_LENGTH = 500;

    /** Of a result that goes back as a message. Even in the widest characters, it stays within a message's limit. */
    private static final int RESULT_LENGTH = 300_000;

    private final SessionServices node;
    private final TaskStore tasks;
    private final Sessions sessions;
    private final EnginePrompts prompts;
    private final AwaitedResults awaited;

    public TaskRunner(
            SessionServices node, TaskStore tasks, Sessions sessions, EnginePrompts prompts, AwaitedResults awaited) {
        this.node = node;
        this.tasks = tasks;
        this.sessions = sessions;
        this.prompts = prompts;
        this.awaited = awaited;
    }

    /**
     * Starts a subagent for a run.
     *
     * @param result completed with its answer if the run waits for that; if null, the answer goes back as a message
     */
    public Subagents.SpawnResult spawn(
            Transaction transaction,
            LiveRun parent,
            Task.Kind kind,
            String prompt,
            @Nullable CompletableFuture<RunResult> result) {
        Message lead = parent.launch().lead();
        Optional<Task> own = tasks.ofSession(parent.session());
        Task.Parent link = new Task.Parent(
                parent.session(),
                parent.runId().number(),
                own.map(Task::parent).map(Task.Parent::root).orElse(parent.session()),
                lead.origin().byEngineFor(parent.launch().owners()),
                new Placement(lead.handling().lanes(), lead.handling().runtime()),
                result != null,
                own.map(Task::parent).map(Task.Parent::depth).orElse(0) + 1);
        Optional<String> refusal =
                sessions.refusal(transaction, parent.session(), link.origin().owner(), Content.of(prompt));
        if (!sessions.isLive(parent)) {
            refusal = Optional.of("The run has ended, so it can start no subagent.");
        } else if (link.depth() > Subagents.MAX_DEPTH) {
            refusal = Optional.of("Subagents nest at most " + Subagents.MAX_DEPTH + " deep.");
        }
        if (refusal.isPresent()) {
            return new Subagents.SpawnResult.Refused(refusal.get());
        }
        Task task = create(transaction, kind, Excerpts.oneLine(prompt, NAME_LENGTH), link);
        if (result != null) {
            awaited.add(transaction, task.id(), result);
        }
        Origin silent = new Origin(
                lead.route(),
                Origin.ENGINE,
                TurnMessage.Role.ENGINE,
                link.origin().owners(),
                false,
                false);
        String lane = kind == Task.Kind.NESTED ? LaneNames.NESTED : LaneNames.SUBAGENT;
        start(
                transaction,
                task,
                silent,
                prompt,
                new Placement(List.of(lane), link.placement().runtime()));
        return new Subagents.SpawnResult.Started(Long.toString(task.id()));
    }

    /** Settles what a restart did to the tasks. */
    public void settleRestart(Transaction transaction) {
        for (Task task : tasks.open()) {
            if (task.parent() != null && task.parent().awaited()) {
                // The call that waited for it died with the process; the resumed parent asks again if it needs to.
                end(
                        transaction,
                        task.id(),
                        Task.State.LOST,
                        Reason.Code.CRASHED.because("a restart cut the run that was waiting for it"));
            } else if (tasks.find(task.id()).orElseThrow().state() == Task.State.RUNNING) {
                tasks.put(transaction, TaskChanges.waiting(task));
            }
        }
    }

    /** Cancels what the requester may in a session: waiting turns, the live run and subagents, as one step. */
    public Stopped stop(Transaction transaction, String session, Requester requester, Reason reason) {
        int subagents = cancel(
                transaction,
                session,
                parent -> requester.admin() || parent.origin().owners().contains(requester.owner()));
        Transition transition = sessions.apply(transaction, session, new SessionEvent.Stop(requester, reason));
        return new Stopped(
                transition.ended(MessageState.CANCELLED),
                transition.effects().stream().anyMatch(Effect.Concluded.class::isInstance),
                subagents,
                transition.state().open().findAny().isPresent());
    }

    /** Records a task. Nothing runs until it is {@linkplain #start started}. */
    Task create(Transaction transaction, Task.Kind kind, String name, Task.@Nullable Parent parent) {
        Task task = new Task(
                node.numbers.nextOfAllNodes(), kind, name, parent, Task.State.WAITING, node.time.wallClock(), 0, 0, "");
        tasks.put(transaction, task);
        return task;
    }

    void start(Transaction transaction, Task task, Origin origin, String prompt, Placement placement) {
        prompts.add(transaction, task.session(), origin, prompt, placement);
    }

    /** Ends a task that has not ended, with its own subagents. Returns whether it had not. */
    public boolean end(Transaction transaction, long id, Task.State state, Reason reason) {
        Optional<Task> task = tasks.find(id).filter(found -> !found.state().hasEnded());
        task.ifPresent(found -> {
            tasks.put(transaction, ended(found, state, reason.sentence()));
            wake(transaction, found, state, reason.sentence());
            stop(transaction, found.session(), Requester.ADMIN, reason);
        });
        return task.isPresent();
    }

    private int cancel(Transaction transaction, String session, Predicate<Task.Parent> matches) {
        List<Task> children = tasks.under(session).stream()
                .filter(task -> matches.test(requireNonNull(task.parent())))
                .toList();
        children.forEach(child -> end(
                transaction, child.id(), Task.State.CANCELLED, Reason.Code.STOPPED.because("its parent was stopped")));
        return children.size();
    }

    /** Does to the tasks what follows from a session's transition. */
    public void follow(Transaction transaction, Applied applied) {
        Transition transition = applied.transition();
        String session = applied.session();
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Concluded end && wasStopped(end, transition)) {
                cancel(transaction, session, parent -> parent.run() == end.run().number());
            }
        }
        tasks.ofSession(session).ifPresent(task -> follow(transaction, task, transition, applied.live()));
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
        // The session may have moved on since, as when a task is ended in the job that loads its session.
        if (task.state().hasEnded()
                && !(busy
                        && sessions.state(transaction, task.session())
                                .open()
                                .findAny()
                                .isPresent())) {
            return;
        }
        Task now = task.state().hasEnded() ? TaskChanges.waiting(task) : task;
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.Launch) {
                now = TaskChanges.started(now, node.time.wallClock());
            } else if (effect instanceof Effect.Deferred) {
                now = TaskChanges.waiting(now);
            } else if (effect instanceof Effect.Report(MessageStatus status) && endsATurn(status)) {
                Task.State state = stateOf(status);
                String text = state == Task.State.SUCCEEDED && live != null
                        ? live.text()
                        : status.progress().reason();
                now = busy ? TaskChanges.waiting(now) : ended(now, state, text);
                // A model may repeat to anybody what it reads.
                handOver(
                        transaction,
                        task,
                        state,
                        state == Task.State.SUCCEEDED
                                ? text
                                : status.entry().why(false).sentence());
            }
        }
        if (!now.equals(task)) {
            tasks.put(transaction, now);
        }
    }

    /** Whether this is the outcome of a run's lead, or of a message that was to lead one. */
    private static boolean endsATurn(MessageStatus status) {
        RunId run = status.progress().run();
        return run == null
                ? status.state() == MessageState.CANCELLED || status.state() == MessageState.FAILED
                : status.state().isOutcome() && run.number() == status.message().number();
    }

    private static Task.State stateOf(MessageStatus ended) {
        return switch (ended.state()) {
            case ANSWERED -> Task.State.SUCCEEDED;
            case CANCELLED, SUPERSEDED -> Task.State.CANCELLED;
            case FAILED, DROPPED, REJECTED, SUMMARIZED ->
                switch (ended.progress().why().code()) {
                    case TIMED_OUT -> Task.State.TIMED_OUT;
                    case CRASHED -> Task.State.LOST;
                    default -> Task.State.FAILED;
                };
            case WAITING, STEERING, RUNNING -> throw new IllegalArgumentException("Not an outcome: " + ended.state());
        };
    }

    private Task ended(Task task, Task.State state, String text) {
        return TaskChanges.ended(task, state, node.time.wallClock(), Excerpts.oneLine(text, DETAIL_LENGTH));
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
            prompts.add(transaction, parent.session(), parent.origin(), news, parent.placement());
        }
    }

    private boolean wake(Transaction transaction, Task task, Task.State state, String text) {
        return awaited.complete(
                transaction,
                task.id(),
                state == Task.State.SUCCEEDED ? RunResult.answer(text) : RunResult.failed(text));
    }
}
