package dev.laneway.core.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.commit.Transaction;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.EventStream;
import dev.laneway.core.lane.Lease;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.post.Briefing;
import dev.laneway.core.post.Posts;
import dev.laneway.core.queue.Effect;
import dev.laneway.core.queue.Run;
import dev.laneway.core.queue.SessionState;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.run.RunHost;
import dev.laneway.core.run.RunServices;
import dev.laneway.core.store.Change;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stages a transition in a transaction: its writes now, and its effects for after the commit. */
@Singleton
final class Effects {
    private static final Logger LOG = LoggerFactory.getLogger(Effects.class);

    private final Replies replies;
    private final Backlog backlog;
    private final EventStream events;
    private final RunServices services;
    private final Posts posts;

    @Inject
    Effects(Replies replies, Backlog backlog, EventStream events, RunServices services, Posts posts) {
        this.replies = replies;
        this.backlog = backlog;
        this.events = events;
        this.services = services;
        this.posts = posts;
    }

    void stage(Transaction transaction, Slot slot, Transition transition, RunHost host) {
        if (!slot.stored && !transition.changes().isEmpty()) {
            slot.stored = true;
            transaction.write(new Change.PutSession(transition.state().record()));
        }
        for (Change change : transition.changes()) {
            transaction.write(change);
            backlog.track(transaction, change);
        }
        transition.utterances().forEach(utterance -> replies.add(transaction, utterance));
        for (Effect effect : transition.effects()) {
            transaction.afterCommit(stage(transaction, slot, transition.state(), effect, host));
        }
    }

    /** Returns what to do after the commit. It captures the run as of now, since the slot may move on by then. */
    private Runnable stage(Transaction transaction, Slot slot, SessionState state, Effect effect, RunHost host) {
        String key = slot.key();
        LiveRun live = slot.live;
        return switch (effect) {
            case Effect.Report(MessageStatus status) -> () -> events.publish(new EngineEvent.MessageChanged(status));
            case Effect.QueueMoved moved -> () -> events.publish(new EngineEvent.QueueMoved(key, state.waiting()));
            case Effect.Launch(Run run) -> launch(slot, run, host);
            case Effect.Offer offer -> () -> offer(requireNonNull(live), offer.messages());
            case Effect.Abort abort -> () -> requireNonNull(live).abort();
            case Effect.Concluded concluded -> {
                // A parent waits for one answer, so the session's later turns are not nested in it.
                slot.parent = slot.parent == null ? null : new Slot.Parent(slot.parent.pulse(), null);
                yield conclude(transaction, key, live, concluded);
            }
            case Effect.ClaimLanes claim -> () -> {};
            case Effect.ReleaseLanes release -> {
                slot.live = null;
                yield () -> release(live);
            }
        };
    }

    private Runnable launch(Slot slot, Run run, RunHost host) {
        Lease lease = requireNonNull(slot.lease);
        Briefing briefing = posts.briefing(run.messages(), 0);
        LiveRun live =
                new LiveRun(run, briefing, lease, slot.parent == null ? null : slot.parent.pulse(), host, services);
        slot.live = live;
        slot.diagnosis = null;
        return () -> {
            // Steers that wait when a turn starts are offered to it, however soon it asks.
            live.setSteersPending(slot.state.hasSteers());
            events.publish(new EngineEvent.RunStarted(
                    live.session(),
                    run.id(),
                    run.lead(),
                    lease.lane(),
                    lease.waitedMs(),
                    run.record().launches() > 1));
            live.start();
        };
    }

    private void offer(LiveRun live, List<Message> steers) {
        live.offer(steers, posts.briefing(steers, live.briefedUpTo()));
    }

    /** Only an answer, or the start of one, shows that the agent got its input. Without that, the posts stay. */
    private void settlePosts(Transaction transaction, LiveRun live, Effect.Concluded end) {
        if (end.outcome() == MessageState.ANSWERED || !live.text().isBlank()) {
            posts.heard(transaction, end.lead().route(), live.briefedUpTo());
        } else if (end.outcome() == MessageState.FAILED) {
            posts.failed(transaction, end.lead().route(), live.briefedUpTo());
        }
    }

    private Runnable conclude(Transaction transaction, String key, @Nullable LiveRun live, Effect.Concluded end) {
        if (live != null && live.briefedUpTo() > 0) {
            settlePosts(transaction, live, end);
        }
        // Half of a heartbeat's answer may be half of an all-clear, which nobody is to see.
        boolean keepsPartial =
                end.outcome() != MessageState.ANSWERED && !end.lead().origin().isHeartbeat();
        String partial = live != null && keepsPartial ? live.unsentText() : "";
        if (!partial.isEmpty()) {
            replies.add(transaction, new Utterance(Utterance.Kind.PARTIAL, end.lead(), partial, end.run(), 0));
        }
        return () -> {
            if (end.outcome() == MessageState.FAILED) {
                LOG.info("A run of {} failed: {}", key, Excerpts.oneLine(end.reason().sentence(), 500));
            }
            events.publish(new EngineEvent.RunEnded(
                    key, end.run(), end.outcome(), end.reason(), live == null ? "" : live.text()));
        };
    }

    private static void release(@Nullable LiveRun live) {
        if (live != null) {
            live.release();
            if (live.isIgnoringAbort()) {
                LOG.warn(
                        "The runtime {} ignored an abort in {}. Its run has lost its lanes, and what it does is discarded.",
                        live.runtime(),
                        live.session());
            }
        }
    }
}
