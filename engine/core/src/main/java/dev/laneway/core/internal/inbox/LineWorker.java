package dev.laneway.core.internal.inbox;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.internal.time.RunningCalls;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands one chat's events to the engine, in order, on a thread that ends when the line is empty.
 *
 * <p>An event takes one or more tries. Between tries it holds no slot and no payload, unless it has files, so that chats
 * which are held up cost the others nothing. While it is held up, the worker looks behind it for commands that may pass.
 */
final class LineWorker {
    private static final Logger LOG = LoggerFactory.getLogger(LineWorker.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));

    /** For how long an event is parsed again while its platform cannot be asked. */
    private static final long PARSE_PATIENCE_MS = 120_000;

    /** An event that takes less than this is not held up, and nothing passes it. */
    private static final long HELD_UP_AFTER_MS = 2000;

    private static final int PROBLEM_LENGTH = 300;

    private final Drain drain;
    private final Line line;
    private final Timekeeper time;
    private final Semaphore stirred = new Semaphore(0);
    private boolean known;

    /** How many events at the head of the line have been found not to be commands that may pass. */
    private int lookedAt;

    LineWorker(Drain drain, Line line) {
        this.drain = drain;
        this.line = line;
        time = drain.services.time();
    }

    void wake() {
        stirred.release();
    }

    void run() {
        known = drain.isKnown(line.chat);
        try {
            Optional<StoredEvent> first = drain.inbox.eventAt(drain, line, 0);
            while (first.isPresent() && new Head(first.get()).settle()) {
                first = drain.inbox.eventAt(drain, line, 0);
            }
        } catch (RunningCalls.Cut stopped) {
            LOG.trace("An event is left for the channel's next start");
        }
    }

    /** @param meanwhile is done again whenever the worker is woken */
    private void waitUntil(CompletableFuture<?> done, Step meanwhile) throws RunningCalls.Cut {
        var unused = done.whenComplete((value, failure) -> wake());
        while (!done.isDone() && !drain.isClosed()) {
            meanwhile.run();
            if (!done.isDone() && !drain.isClosed()) {
                stirred.acquireUninterruptibly();
                stirred.drainPermits();
            }
        }
        if (drain.isClosed()) {
            throw new RunningCalls.Cut();
        }
    }

    private <T> T resultOf(CompletableFuture<T> call, Step meanwhile) throws RunningCalls.Cut, ExecutionException {
        waitUntil(call, meanwhile);
        return Uninterruptibles.getUninterruptibly(call);
    }

    private static boolean hasFiles(InboundMessage message) {
        return !message.attachments().isEmpty()
                || !message.otherFiles().isEmpty()
                || message.quote()
                        .filter(quote -> !quote.attachments().isEmpty())
                        .isPresent();
    }

    private interface Step {
        Step NOTHING = () -> {};

        void run() throws RunningCalls.Cut;
    }

    /** The first event of the line, across its tries. */
    private final class Head {
        private final StoredEvent stored;
        private Timekeeper.@Nullable Timer heldUpTimer;
        private volatile boolean heldUp;
        private int tries;
        private long parseFailsSince = Long.MAX_VALUE;

        /** How many of the things that it holds the engine has settled. */
        private int settled;

        private boolean wasLetIn;
        private @Nullable CompletableFuture<Boolean> fileSlot;
        private @Nullable Handover withFiles;

        Head(StoredEvent stored) {
            this.stored = stored;
            lookedAt = Math.max(1, lookedAt - 1);
        }

        /** Returns whether the worker goes on. */
        boolean settle() throws RunningCalls.Cut {
            try {
                for (var pause = tryInSlot(); pause.isPresent(); pause = tryInSlot()) {
                    waitUntil(pause.get(), this::letCommandsPass);
                }
                boolean makesChatKnown = wasLetIn && !known;
                known |= wasLetIn;
                return drain.inbox.finish(drain, line, stored, makesChatKnown);
            } catch (ExecutionException failed) {
                LOG.debug("Event {} failed", stored.number(), failed.getCause());
                return drain.inbox.setAside(drain, line, stored, describe(failed));
            } finally {
                line.heldUpBy = "";
                releaseFiles();
                requireNonNullElse(heldUpTimer, Timekeeper.Timer.NONE).cancel();
            }
        }

        /** Gives what to wait for before the next try; nothing once the event is settled. */
        private Optional<CompletableFuture<?>> tryInSlot() throws RunningCalls.Cut, ExecutionException {
            Slots slots = known ? drain.forKnownChats : drain.forOtherChats;
            CompletableFuture<Boolean> slot = slots.take();
            try {
                waitUntil(slot, this::letCommandsPass);
                if (heldUpTimer == null) {
                    heldUpTimer = time.after(HELD_UP_AFTER_MS, () -> {
                        heldUp = true;
                        wake();
                    });
                }
                return parseAndOffer();
            } finally {
                slots.release(slot);
            }
        }

        private Optional<CompletableFuture<?>> parseAndOffer() throws RunningCalls.Cut, ExecutionException {
            List<ChannelEvent> events;
            try {
                // A chat's events are parsed one at a time, so nothing can be looked for meanwhile.
                events = resultOf(drain.parse(stored), Step.NOTHING);
            } catch (ExecutionException failed) {
                parseFailsSince = Math.min(parseFailsSince, time.now());
                if (failed.getCause() instanceof StoreException
                        || (failed.getCause() instanceof IOException
                                && time.now() - parseFailsSince < PARSE_PATIENCE_MS)) {
                    return pause(describe(failed), Duration.ZERO);
                }
                throw failed;
            }
            parseFailsSince = Long.MAX_VALUE;
            for (; settled < events.size(); settled++) {
                Optional<CompletableFuture<?>> pause = offer(events.get(settled));
                if (pause.isPresent()) {
                    return pause;
                }
                releaseFiles();
            }
            return Optional.empty();
        }

        private Optional<CompletableFuture<?>> offer(ChannelEvent event) throws RunningCalls.Cut, ExecutionException {
            if (withFiles == null && event instanceof InboundMessage message && hasFiles(message)) {
                if (fileSlot == null) {
                    fileSlot = drain.forFiles.take();
                }
                if (!fileSlot.isDone()) {
                    return Optional.of(fileSlot);
                }
                withFiles = new Handover(message, () -> Instant.ofEpochMilli(time.now()));
            }
            Admission admission;
            try {
                admission =
                        resultOf(drain.offer(withFiles == null ? event : withFiles.nextOffer()), this::letCommandsPass);
            } catch (ExecutionException failed) {
                if (withFiles != null && withFiles.giveUpMissingFiles()) {
                    return pause(describe(failed), Duration.ZERO);
                }
                throw failed;
            }
            if (admission instanceof Admission.TryLater(String reason)) {
                return pause(
                        Excerpts.oneLine(reason, PROBLEM_LENGTH),
                        withFiles == null ? Duration.ZERO : withFiles.remainingWait());
            }
            wasLetIn |= event instanceof InboundMessage && !(admission instanceof Admission.Ignored);
            return Optional.empty();
        }

        private Optional<CompletableFuture<?>> pause(String reason, Duration atLeast) {
            if (tries == 0) {
                LOG.info(
                        "Event {} of the channel {} will be tried again: {}",
                        stored.number(),
                        stored.channel(),
                        reason);
            }
            line.heldUpBy = reason;
            heldUp = true;
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            time.after(Math.max(BACKOFF.delayAfter(++tries).toMillis(), atLeast.toMillis()), () -> over.complete(true));
            return Optional.of(over);
        }

        private void releaseFiles() {
            if (fileSlot != null) {
                drain.forFiles.release(fileSlot);
            }
            fileSlot = null;
            withFiles = null;
        }

        private void letCommandsPass() throws RunningCalls.Cut {
            while (heldUp) {
                Optional<StoredEvent> next = drain.inbox.eventAt(drain, line, lookedAt);
                if (next.isEmpty()) {
                    return;
                } else if (passes(next.get())) {
                    drain.inbox.finish(drain, line, next.get(), false);
                } else {
                    lookedAt++;
                }
            }
        }

        /** Whatever goes wrong here is left for the event's own turn. */
        private boolean passes(StoredEvent later) throws RunningCalls.Cut {
            CompletableFuture<Boolean> slot = drain.forLookingAhead.take();
            try {
                waitUntil(slot, Step.NOTHING);
                List<ChannelEvent> events = resultOf(drain.parse(later), Step.NOTHING);
                if (!events.stream().allMatch(drain::mayPass)) {
                    return false;
                }
                for (ChannelEvent command : events) {
                    if (resultOf(drain.offer(command), Step.NOTHING) instanceof Admission.TryLater) {
                        return false;
                    }
                }
                return true;
            } catch (ExecutionException failed) {
                return false;
            } finally {
                drain.forLookingAhead.release(slot);
            }
        }

        private static String describe(ExecutionException failed) {
            return Excerpts.oneLine(String.valueOf(failed.getCause()), PROBLEM_LENGTH);
        }
    }
}
