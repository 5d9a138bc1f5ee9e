package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.post.Briefing;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stages a transition in a transaction: its writes now, and its effects for after the commit. */
final class Effects {
    private static final Logger LOG = LoggerFactory.getLogger(Effects.class);

    private final SessionServices node;
    private final ShardContext shard;
    private final Posts posts;

    Effects(SessionServices node, ShardContext shard, Posts posts) {
        this.node = node;
        this.shard = shard;
        this.posts = posts;
    }

    void stage(Transaction transaction, LoadedSession session, Transition transition, Claims claims) {
        if (!session.stored && !transition.changes().isEmpty()) {
            session.stored = true;
            transaction.write(new Change.PutSession(transition.state().record()));
        }
        for (Change change : transition.changes()) {
            transaction.write(change);
            if (change instanceof Change.AddMessage(Entry entry) && entry.state() == MessageState.WAITING) {
                leaveTextToStore(transaction, entry.message());
            } else if (change instanceof Change.AmendMessage amend) {
                leaveTextToStore(transaction, amend.after());
            } else if (change instanceof Change.EndConversation(String conversation)) {
                node.endedConversations.ending(transaction, conversation, session.live);
            }
        }
        // What a run had written stands above the notice of why it got no further.
        transition.effects().forEach(effect -> keepPartial(transaction, effect, session.live));
        transition.utterances().forEach(utterance -> node.replies.add(transaction, utterance));
        String key = session.key();
        String answer = answerOf(transition, session.live);
        for (Effect effect : transition.effects()) {
            // Each captures the run as of now, since the session may have moved on by the time of the commit.
            LiveRun live = session.live;
            switch (effect) {
                case Effect.Report(MessageStatus status) ->
                    publish(
                            transaction,
                            new EngineEvent.MessageChanged(
                                    status.state() == MessageState.ANSWERED
                                            ? new MessageStatus(status.entry(), status.position(), answer)
                                            : status));
                case Effect.QueueMoved moved ->
                    publish(
                            transaction,
                            new EngineEvent.QueueMoved(key, transition.state().waiting()));
                case Effect.Launch(Run run) -> launch(transaction, session, run, claims);
                case Effect.Offer offer -> {
                    Briefing ahead = posts.briefing(
                            offer.messages(), requireNonNull(live).briefedUpTo());
                    transaction.afterCommit(() -> live.offer(offer.messages(), ahead));
                }
                case Effect.Abort abort -> transaction.afterCommit(requireNonNull(live)::abort);
                case Effect.Deferred(RunId run, Reason reason) -> {
                    session.deferral = reason.sentence();
                    publish(transaction, new EngineEvent.RunDeferred(key, run, reason));
                }
                case Effect.Concluded end -> conclude(transaction, session, end);
                case Effect.ClaimLanes claim -> {}
                case Effect.ReleaseLanes release -> {
                    session.live = null;
                    if (live != null) {
                        transaction.afterCommit(() -> release(live));
                    }
                }
            }
        }
    }

    /** A transition answers the messages of one run, or one command. */
    private static String answerOf(Transition transition, @Nullable LiveRun live) {
        for (Utterance said : transition.utterances()) {
            if (said.kind() == Utterance.Kind.COMMAND) {
                return said.text();
            }
        }
        for (Effect effect : transition.effects()) {
            if (live != null && effect instanceof Effect.Concluded end) {
                // A run that was cut short may have answered its first messages, with what it had sent.
                String whole = live.text();
                return end.outcome() == MessageState.ANSWERED
                        ? whole
                        : whole.substring(0, Math.max(0, whole.lastIndexOf(live.unsentText())))
                                .strip();
            }
        }
        return "";
    }

    private void leaveTextToStore(Transaction transaction, Message message) {
        if (message.content().textBytes() > MessageText.SHORT) {
            Store store = node.store;
            long number = message.number();
            transaction.afterCommit(() -> message.content()
                    .body()
                    .leaveToStore(() -> store.message(number)
                            .map(entry -> entry.message().text())
                            .orElse("")));
        }
    }

    private void launch(Transaction transaction, LoadedSession session, Run run, Claims claims) {
        Lease lease = requireNonNull(session.lease);
        Optional<ShardContext.Parent> parent = shard.parentOf(session.key());
        LiveRun live = new LiveRun(
                run,
                posts.briefing(run.messages(), 0),
                lease,
                parent.map(ShardContext.Parent::run).orElse(null),
                parent.filter(ShardContext.Parent::isWaiting).isPresent(),
                claims.trying().contains(session),
                shard.runHost(),
                node.routes,
                node.runs);
        claims.granted(session);
        session.live = live;
        session.diagnosis = null;
        transaction.afterCommit(() -> {
            // Steers that wait when a turn starts are offered to it, however soon it asks.
            live.setSteersPending(session.state.hasSteers());
            node.events.publish(new EngineEvent.RunStarted(
                    live.session(),
                    run.id(),
                    run.lead(),
                    lease.lane(),
                    lease.waitedMs(),
                    run.record().launches() > 1));
            live.start();
        });
    }

    private void keepPartial(Transaction transaction, Effect effect, @Nullable LiveRun live) {
        // Half of a heartbeat's answer may be half of an all-clear, which nobody is to see.
        if (effect instanceof Effect.Concluded end
                && end.outcome() != MessageState.ANSWERED
                && !end.lead().origin().isHeartbeat()
                && live != null
                && !live.isUnstorable()) {
            String partial = live.unsentText();
            if (!partial.isEmpty()) {
                node.replies.add(transaction, new Utterance(Utterance.Kind.PARTIAL, end.lead(), partial, end.run(), 0));
            }
        }
    }

    private void conclude(Transaction transaction, LoadedSession session, Effect.Concluded end) {
        LiveRun live = session.live;
        String key = session.key();
        String text = live == null ? "" : live.text();
        session.deferral = "";
        if (end.outcome() == MessageState.ANSWERED) {
            session.toldOfOutage = Set.of();
        }
        if (live != null && live.briefedUpTo() > 0) {
            // Only an answer, or the start of one, shows that the agent got its input. Without that, the posts stay.
            if (end.outcome() == MessageState.ANSWERED || !text.isBlank()) {
                posts.heard(transaction, end.lead().route(), live.briefedUpTo());
            } else if (end.outcome() == MessageState.FAILED) {
                posts.failed(transaction, end.lead().route(), live.briefedUpTo());
            }
        }
        transaction.afterCommit(() -> {
            if (end.outcome() == MessageState.FAILED) {
                LOG.info(
                        "A run of {} failed, for message {}: {}",
                        key,
                        Math.abs(end.lead().number()),
                        Excerpts.oneLine(end.reason().sentence(), 500));
            }
            node.events.publish(new EngineEvent.RunEnded(
                    key, end.run(), end.outcome(), end.reason(), live == null ? "" : live.text()));
        });
    }

    private void publish(Transaction transaction, EngineEvent event) {
        transaction.afterCommit(() -> node.events.publish(event));
    }

    private static void release(LiveRun live) {
        live.release();
        if (live.isIgnoringAbort()) {
            LOG.warn(
                    "The runtime {} ignored an abort in {}. Its run has lost its lanes, and what it does is discarded.",
                    live.runtime(),
                    live.session());
        }
    }
}
