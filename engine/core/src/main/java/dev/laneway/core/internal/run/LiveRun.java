package dev.laneway.core.internal.run;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.lane.EmbedderLanes;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.post.Briefing;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.usage.Meter;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.CannotAnswerException;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.Subagents;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One launch of a run. It has no authority of its own: whatever it reports is checked against the session's lease on
 * the commit loop, so ending it needs no help from the runtime.
 */
public final class LiveRun {
    private static final Logger LOG = LoggerFactory.getLogger(LiveRun.class);

    public static final Reason UNSTORABLE =
            Reason.Code.ENGINE_FAULT.because("what the agent wrote could not be stored; the log has the cause");

    final RunWaits waits = new RunWaits(this);
    final RunFence fence;
    final PatientReads reads;
    final RunCaller caller;

    private final Run launch;
    private final Briefing briefing;
    private final Lease lease;
    private final @Nullable LiveRun waitingParent;
    private final ChatDirectory chats;
    private final RunHost host;
    private final RunServices services;
    private final String runtime;
    private final long startedAt;
    private final RunProgress progress;
    private volatile boolean takesSteers = true;
    private final Meter meter;
    private final BufferedState state;
    private final StreamedReply reply;
    private final LiveInbox inbox = new LiveInbox(this);
    private final CompletableFuture<Void> aborted = new CompletableFuture<>();
    private volatile OptionalLong abortedAt = OptionalLong.empty();
    private final CompletableFuture<Void> exited = new CompletableFuture<>();
    private final CompletableFuture<Void> over = new CompletableFuture<>();

    private volatile @Nullable Thread thread;

    private volatile boolean returned;
    private volatile boolean isTry;
    private volatile boolean gotSomewhere;
    private volatile boolean unstorable;
    private volatile long briefedUpTo;

    /**
     * Starts nothing yet.
     *
     * @param parent the run that this one works for, if any
     * @param isAwaited whether that run waits for this one
     * @param isTry whether it is let through during an outage of its runtime, to see if that is over
     */
    public LiveRun(
            Run launch,
            Briefing briefing,
            Lease lease,
            @Nullable LiveRun parent,
            boolean isAwaited,
            boolean isTry,
            RunHost host,
            ChatDirectory chats,
            RunServices services) {
        this.launch = launch;
        this.briefing = briefing;
        briefedUpTo = briefing.upTo();
        this.lease = lease;
        this.isTry = isTry;
        this.host = host;
        this.chats = chats;
        waitingParent = isAwaited ? parent : null;
        this.services = services;
        fence = new RunFence(host, aborted, this::abort);
        reads = new PatientReads(fence::awaitStore);
        caller = new RunCaller(
                launch.lead(), waitingParent == null ? null : waitingParent.caller, services.addressee, reads);
        runtime = services.runtimes.forMessage(launch.lead());
        startedAt = services.time.now();
        meter = host.usage().meterFor(launch.lead(), services.time.wallClock());
        progress = new RunProgress(services.time, parent == null ? null : parent.progress, isAwaited);
        reply = new StreamedReply(this, services);
        state = new BufferedState(
                services.store,
                reads,
                Keys.conversationSpace(launch.record().conversation(), runtime),
                () -> await(commit(List.of())));
    }

    public RunId runId() {
        return launch.id();
    }

    public String session() {
        return launch.record().session();
    }

    /** The run as it was when it was launched. */
    public Run launch() {
        return launch;
    }

    public Lease lease() {
        return lease;
    }

    public String runtime() {
        return runtime;
    }

    public long startedAt() {
        return startedAt;
    }

    public Meter meter() {
        return meter;
    }

    public RunProgress progress() {
        return progress;
    }

    /** The newest post that came with its first messages, or with steers that it confirmed; zero if none did. */
    public long briefedUpTo() {
        return briefedUpTo;
    }

    /** Whether it is the turn that tries its runtime during an outage, and has not shown yet how that goes. */
    public boolean isTry() {
        return isTry;
    }

    /** Whether it, or a subagent that it waits for, waits for a person's answer or for its lanes after that. */
    public boolean isWaitingForAnswer() {
        return waits.any();
    }

    /** Whether the store refuses something of it, so that it must fail. */
    public boolean isUnstorable() {
        return unstorable;
    }

    public void markUnstorable() {
        unstorable = true;
    }

    /** All that it has written. */
    public String text() {
        return reply.whole();
    }

    /** What it has written and not yet sent. */
    public String unsentText() {
        return reply.unsent();
    }

    /** Completes when the runtime has returned and the end of the run has been handed to the session. */
    public CompletableFuture<Void> exited() {
        return exited;
    }

    /** Completes as {@link #exited} does, or once it waits for a person. An engine that is stopping takes no answer. */
    public CompletableFuture<?> exitedOrWaiting() {
        return CompletableFuture.anyOf(exited, waits.next());
    }

    /** Whether its thread has ended, with or without a word. */
    public boolean hasNoThread() {
        Thread started = thread;
        return started != null && !started.isAlive();
    }

    public OptionalLong abortedAt() {
        return abortedAt;
    }

    /** Whether it was aborted and its runtime has still not returned. */
    public boolean isIgnoringAbort() {
        return aborted.isDone() && !returned;
    }

    public void start() {
        if (launch.record().launches() == 1) {
            meter.countTurn();
        }
        // Here and not on its thread: a reload waits for the loop's effects before it closes a runtime.
        Extensions.Pinned<AgentRuntime> pinned = services.runtimes.pin(runtime).orElse(null);
        takesSteers = pinned != null && pinned.extension().is(SteerableRuntime.class);
        thread = services.runThreads.start("Run " + runId().number(), () -> {
            fence.enterRunThread();
            CompletableFuture<Void> unused = runToEnd(pinned);
            exited.complete(null);
        });
    }

    private CompletableFuture<Void> runToEnd(Extensions.@Nullable Pinned<AgentRuntime> pinned) {
        RunResult result;
        try {
            result = services.masking.of(execute(pinned));
        } catch (NotNowException refusal) {
            reply.close();
            return commit(List.of(defer(refusal)));
        } catch (CannotAnswerException refusal) {
            reply.close();
            return commit(List.of(
                    new SessionEvent.GivenUp(runId(), Reason.Code.INVALID.because(mask(refusal.reason()))),
                    new SessionEvent.Finished(runId(), 0, RunResult.done())));
        } finally {
            returned = true;
            inbox.close();
            over.complete(null);
        }
        if (result instanceof RunResult.Answered && !aborted.isDone()) {
            heardFromProvider();
        }
        return reply.finish(result);
    }

    public void setSteersPending(boolean pending) {
        inbox.setPending(pending);
    }

    public void offer(List<Message> steers, Briefing ahead) {
        inbox.offer(steers, ahead);
    }

    /** Tells the runtime to stop. What it writes from now on is discarded, but it may still store state. */
    public void abort() {
        reply.close();
        inbox.close();
        if (abortedAt.isEmpty()) {
            abortedAt = OptionalLong.of(services.time.now());
        }
        Thread started = thread;
        if (aborted.complete(null) && started != null && !returned) {
            started.interrupt();
        }
        over.complete(null);
    }

    /** The lease is gone. */
    public void release() {
        reply.release();
        inbox.close();
        over.complete(null);
    }

    /** Passes on the runtime's {@link NotNowException} or {@link CannotAnswerException}. */
    private RunResult execute(Extensions.@Nullable Pinned<AgentRuntime> pinned) {
        if (pinned == null) {
            return RunResult.failed("the runtime \"" + runtime + "\" is not installed");
        }
        try {
            if (!fence.await()) {
                return RunResult.failed("the run was stopped before it began");
            }
            reply.open();
            Turn turn =
                    new LiveTurn(this, reply, state, aborted, new RunQuestions(this, reply, chats, services), services);
            RunResult result = EmbedderLanes.holding(
                    lease,
                    () -> pinned.extension()
                            .call(agent -> agent instanceof SteerableRuntime steerable
                                    ? steerable.run(turn, inbox)
                                    : agent.run(turn)));
            return requireNonNull(result, "run() returned null");
        } catch (NotNowException | CannotAnswerException e) {
            throw e;
        } catch (SetupException e) {
            LOG.warn("The runtime {} cannot run: {}", runtime, e.getMessage());
            return RunResult.failed(String.valueOf(e.getMessage()));
        } catch (Throwable failure) {
            if (!aborted.isDone()) {
                LOG.error(
                        "The runtime {} of the plugin {} failed",
                        runtime,
                        pinned.extension().plugin(),
                        failure);
            }
            return RunResult.failed("the runtime \"" + runtime + "\" failed; the log has the cause");
        } finally {
            pinned.pin().close();
        }
    }

    /** Returns the event that ends the run. The outage is known first, so that the session is held back when that comes. */
    private SessionEvent defer(NotNowException refusal) {
        Duration patience = services.limits.get().retryFor();
        if (!patience.isZero() && !aborted.isDone()) {
            services.outages.report(runtime, new NotNowException(mask(refusal.reason()), refusal.retryAfter()), isTry);
        }
        Reason reason = Reason.Code.UNAVAILABLE.because(mask(refusal.reason()));
        return new SessionEvent.Deferred(runId(), reason, patience.toMillis(), heldBackMs(), gotSomewhere);
    }

    private long heldBackMs() {
        long newest =
                launch.messages().stream().mapToLong(Message::admittedAt).max().orElseThrow();
        return services.outages
                .of(runtime)
                .filter(outage -> isTry)
                .map(outage -> Math.max(0, services.time.wallClock() - Math.max(newest, outage.since())))
                .orElse(0L);
    }

    /** The agent has written something, called a tool or started a subagent, so its provider answers. */
    public void heardFromProvider() {
        if (isTry) {
            isTry = false;
            services.outages.end(runtime);
        }
    }

    void calledTool() {
        gotSomewhere = true;
        heardFromProvider();
    }

    String mask(String text) {
        return services.masking.of(text);
    }

    boolean isAborted() {
        return aborted.isDone();
    }

    /** Completes when the runtime has returned, is told to stop, or has lost its lease. */
    CompletableFuture<Void> over() {
        return over;
    }

    /** The runs that wait for this one, outermost first, and then this one. */
    List<LiveRun> withThoseWaitingForIt() {
        List<LiveRun> runs = waitingParent == null ? new ArrayList<>() : waitingParent.withThoseWaitingForIt();
        runs.add(this);
        return runs;
    }

    Subagents subagents() {
        return host.subagentsOf(this);
    }

    List<TurnMessage> firstMessages() {
        return present(launch.messages(), briefing);
    }

    List<TurnMessage> present(List<Message> messages, Briefing ahead) {
        caller.add(messages);
        return ahead.before(Prompts.of(messages, launch.lead(), services.store, reads));
    }

    /** False if its runtime cannot be steered. It is known from the start, since nothing tells readers of a change. */
    public boolean takesSteers() {
        return takesSteers;
    }

    boolean holdsSteers() {
        return inbox.isTaken();
    }

    /** @param ahead what came with the steers */
    CompletableFuture<Void> confirmSteers(Briefing ahead) {
        briefedUpTo = Math.max(briefedUpTo(), ahead.upTo());
        return reply.confirmSteers();
    }

    /** Reports events together with the state written so far. */
    CompletableFuture<Void> commit(List<SessionEvent> events) {
        // Draining and reporting are one step, or two threads could store a log's entries out of order.
        synchronized (state) {
            return host.report(this, state.drain(), events);
        }
    }

    /** Reports an event alone, without waiting. */
    void tell(SessionEvent event) {
        CompletableFuture<Void> unused = host.report(this, List.of(), List.of(event));
    }

    /** The caller must hold none of the run's locks. */
    void await(CompletableFuture<?> stored) throws InterruptedException {
        try {
            stored.get();
        } catch (ExecutionException e) {
            // The shard aborts the run too, but only after it has refused the commit. A runtime that is interrupted
            // must find its turn aborted.
            abort();
            throw new InterruptedException("Laneway has stopped");
        }
    }
}
