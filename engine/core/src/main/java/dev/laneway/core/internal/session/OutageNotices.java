package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Utterance;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells each sender, once, that their message waits for a runtime's provider. */
final class OutageNotices {
    private final SessionServices node;
    private final ShardContext shard;
    private final Claims claims;

    OutageNotices(SessionServices node, ShardContext shard, Claims claims) {
        this.shard = shard;
        this.node = node;
        this.claims = claims;
    }

    /** @param isNews false if the session has only been read again, so that its senders may have been told before */
    void tell(Transaction transaction, LoadedSession session, boolean isNews) {
        Run run = session.state.run();
        String runtime = claims.awaitedRuntime(session)
                .or(() -> Optional.ofNullable(session.state.claim())
                        .filter(first -> session.isInReserve && session.lease == null)
                        .map(node.runtimes::forMessage))
                .orElse(null);
        Outages.Outage outage =
                runtime == null ? null : node.outages.of(runtime).orElse(null);
        if (outage == null) {
            return;
        }
        Set<Origin> told = new HashSet<>(session.toldOfOutage);
        for (Entry entry : session.state.open().toList()) {
            Message message = entry.message();
            // A run's second refusal, after a restart, is no news to those whose messages it holds.
            boolean isRepeat = entry.state() == MessageState.RUNNING
                    && run != null
                    && run.record().deferredAt() < node.time.wallClock() - 1000;
            // One that was not in memory when the outage began is told when its session is called.
            boolean isStillToBeTold = !isNews && shard.isFirstLoad() && message.admittedAt() < outage.since();
            if (message.isFromPeople() && !isStillToBeTold && told.add(message.origin()) && isNews && !isRepeat) {
                node.replies.add(
                        transaction,
                        Utterance.notice(message, notice(message.isAdminsAlone() ? session.deferral : "")));
            }
        }
        session.toldOfOutage = told;
    }

    /** The provider's words go only to an admin, and only in the session whose request drew them, since they may quote it. */
    private String notice(String deferral) {
        return "The agent is not available just now, so your message waits, for up to "
                + Durations.format(node.limits.get().retryFor())
                + ". /stop cancels it."
                + (deferral.isEmpty() ? "" : " " + deferral);
    }
}
