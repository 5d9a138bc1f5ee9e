package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Outcome;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says how messages have ended. It goes by the store, so a restart or a duplicate makes no difference. */
@Singleton
public final class Outcomes {
    private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);

    private final Store store;
    private final Timekeeper time;
    private final Threads threads;

    /** By the number of the message that they wait for. */
    private final SetMultimap<Long, CountDownLatch> waiters = Multimaps.synchronizedSetMultimap(HashMultimap.create());

    @Inject
    Outcomes(Store store, Timekeeper time, Threads threads, EventStream events) {
        this.threads = threads;
        this.store = store;
        this.time = time;
        events.observe(this::wakeWaiters);
    }

    /** What the run wrote that answered this message, or the reply to its command. */
    public String answerTo(Entry ended) {
        return ended.state() == MessageState.ANSWERED
                ? textOf(aboutRun(ended), Set.of(Utterance.Kind.ANSWER, Utterance.Kind.COMMAND))
                : "";
    }

    /** What the run that took this message had written and not yet sent when it was stopped or failed. */
    public String unfinishedOf(Entry ended) {
        return textOf(aboutRun(ended), Set.of(Utterance.Kind.PARTIAL));
    }

    /** @param waiter the caller may count it down, to end the wait early */
    Optional<Outcome> await(Route route, String id, Duration limit, CountDownLatch waiter) throws InterruptedException {
        OptionalLong number = store.seen(Prepared.seenKey(route, id));
        if (number.isEmpty()) {
            return Optional.empty();
        }
        // Registered before the first look, so that the outcome cannot come between the two.
        waiters.put(number.getAsLong(), waiter);
        Timekeeper.Timer timer = time.after(Math.max(0, limit.toMillis()), waiter::countDown);
        try {
            Optional<Entry> entry = store.message(number.getAsLong());
            if (entry.isPresent() && !entry.get().state().isOutcome() && limit.isPositive()) {
                waiter.await();
                entry = store.message(number.getAsLong());
            }
            return entry.filter(it -> it.state().isOutcome()).map(this::outcomeOf);
        } finally {
            timer.cancel();
            waiters.remove(number.getAsLong(), waiter);
        }
    }

    private void wakeWaiters(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                && status.state().isOutcome()) {
            waiters.removeAll(status.message().number()).forEach(CountDownLatch::countDown);
        } else if (event instanceof EngineEvent.Missed) {
            threads.startVirtual("Looking for outcomes", this::wakeByTheStore);
        }
    }

    private void wakeByTheStore() {
        List<Long> numbers;
        synchronized (waiters) {
            numbers = List.copyOf(waiters.keySet());
        }
        try {
            numbers.stream()
                    .filter(number -> store.message(number)
                            .filter(it -> !it.state().isOutcome())
                            .isEmpty())
                    .forEach(number -> waiters.removeAll(number).forEach(CountDownLatch::countDown));
        } catch (StoreException e) {
            LOG.debug("Each wait for an outcome looks again at its end", e);
        }
    }

    private Outcome outcomeOf(Entry ended) {
        if (ended.state() == MessageState.ANSWERED) {
            return new Outcome(ended.state().id(), answerTo(ended));
        }
        // The last notice is the one that tells of the end. A run's is about its lead, and concerns all its messages.
        List<StoredReply> replies = new ArrayList<>(aboutRun(ended));
        replies.addAll(store.repliesAbout(
                ended.message().session(), ended.number(), ended.message().id()));
        return new Outcome(
                ended.state().id(),
                replies.stream()
                        .filter(reply -> reply.kind() == Utterance.Kind.NOTICE)
                        .max(Comparator.comparingLong(StoredReply::number))
                        .map(StoredReply::text)
                        .orElse(""));
    }

    private List<StoredReply> aboutRun(Entry ended) {
        RunId run = requireNonNullElse(ended.progress().run(), RunId.ledBy(ended.message()));
        return store.repliesAbout(ended.message().session(), Math.abs(run.number()), run.leadId());
    }

    private static String textOf(List<StoredReply> replies, Set<Utterance.Kind> kinds) {
        return replies.stream()
                .filter(reply -> kinds.contains(reply.kind()))
                .map(StoredReply::text)
                .collect(Collectors.joining("\n\n"));
    }
}
