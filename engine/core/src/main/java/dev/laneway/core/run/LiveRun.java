package dev.laneway.core.run;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.lane.Lanes;
import dev.laneway.core.lane.Lease;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.RunId;
import dev.laneway.core.plugin.Extensions;
import dev.laneway.core.post.Briefing;
import dev.laneway.core.queue.Run;
import dev.laneway.core.queue.SessionEvent;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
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

    private final Run launch;
    private final Briefing briefing;
    private final Lease lease;
    private final RunHost host;
    private final RunServices services;
    private final String runtime;
    private final long startedAt;
    private final Pulse pulse;
    private final BufferedState state;
    private final StreamedReply reply;
    private final Inbox inbox = new Inbox(this);
    private final CompletableFuture<Void> aborted = new CompletableFuture<>();
    private final CompletableFuture<Void> exited = new CompletableFuture<>();
    private volatile @Nullable Thread thread;
    private volatile boolean returned;
    private volatile long briefedUpTo;

    /** @param parent the pulse of the run that this one works for, if any */
    public LiveRun(
            Run launch, Briefing briefing, Lease lease, @Nullable Pulse parent, RunHost host, RunServices services) {
        this.launch = launch;
        this.briefing = briefing;
        briefedUpTo = briefing.upTo();
        this.lease = lease;
        this.host = host;
        this.services = services;
        runtime = services.runtimes.forMessage(launch.lead());
        startedAt = services.time.now();
        pulse = new Pulse(services.time, parent);
        reply = new StreamedReply(this, services);
        state = new BufferedState(
                services.store,
                BufferedState.spacePrefix(launch.record().conversation()) + runtime,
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

    public Pulse pulse() {
        return pulse;
    }

    /** The newest post that came with its first messages, or with steers that it confirmed; zero if none did. */
    public long briefedUpTo() {
        return briefedUpTo;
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

    /** Whether its thread has ended, with or without a word. */
    public boolean hasNoThread() {
        Thread started = thread;
        return started != null && !started.isAlive();
    }

    /** Whether it was aborted and its runtime has still not returned. */
    public boolean isIgnoringAbort() {
        return aborted.isDone() && !returned;
    }

    public void start() {
        thread = services.threads.startVirtual("Run " + runId().number(), () -> {
            RunResult result = execute();
            returned = true;
            inbox.close();
            CompletableFuture<Void> unused = reply.finish(result);
            exited.complete(null);
        });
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
        Thread started = thread;
        if (aborted.complete(null) && started != null && !returned) {
            started.interrupt();
        }
    }

    /** The lease is gone. */
    public void release() {
        reply.release();
        inbox.close();
    }

    private RunResult execute() {
        Extensions.Pinned<AgentRuntime> pinned = services.runtimes.pin(runtime).orElse(null);
        if (pinned == null) {
            return RunResult.failed("the runtime \"" + runtime + "\" is not installed");
        }
        try {
            reply.open(services.outbox.stream(launch.lead(), runId()));
            Turn turn = new LiveTurn(this, reply, state, aborted, services);
            RunResult result = Lanes.holding(
                    lease,
                    () -> pinned.extension()
                            .call(agent -> agent instanceof SteerableRuntime steerable
                                    ? steerable.run(turn, inbox)
                                    : agent.run(turn)));
            return requireNonNull(result, "run() returned null");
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

    List<TurnMessage> firstMessages() {
        return present(launch.messages(), briefing);
    }

    List<TurnMessage> present(List<Message> messages, Briefing ahead) {
        return ahead.before(Prompts.of(messages, launch.lead(), services.store));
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

    static void await(CompletableFuture<Void> stored) throws InterruptedException {
        try {
            stored.get();
        } catch (ExecutionException e) {
            throw new InterruptedException("Laneway has stopped");
        }
    }
}
