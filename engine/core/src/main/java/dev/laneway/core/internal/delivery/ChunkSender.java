package dev.laneway.core.internal.delivery;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.question.Wording;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tries the next chunk of a reply, and stores what is known afterwards.
 *
 * <p>A chunk is stored as doubtful before it is sent, so a crash in mid-send is the same case as a lost confirmation.
 * A doubtful chunk goes again under its idempotency key while the platform still honours that, and otherwise once,
 * marked.
 */
final class ChunkSender {
    static final String REPEAT_MARK = "(possible repeat)\n";

    private static final Logger LOG = LoggerFactory.getLogger(ChunkSender.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));

    private static final int EDIT_RETRIES = 2;

    private final OutboxStore stored;
    private final Timekeeper time;
    private final EventStream events;
    private final ReplyFiles files;
    private final Questions questions;
    private final LateFailures failures;

    ChunkSender(
            OutboxStore stored,
            Timekeeper time,
            EventStream events,
            ReplyFiles files,
            Questions questions,
            LateFailures failures) {
        this.files = files;
        this.questions = questions;
        this.failures = failures;
        this.stored = stored;
        this.time = time;
        this.events = events;
    }

    /** Blocks until the result is stored. */
    Next sendNext(PendingSend pending, ChannelConnection connection) {
        List<Chunk> chunks = pending.chunks(connection);
        if (pending.progress.sent() >= chunks.size()) {
            remove(pending);
            return Next.DONE;
        }
        Chunk chunk = chunks.get(pending.progress.sent());
        String previewId = pending.progress.previewId();
        if (previewId != null && chunk instanceof Chunk.Text text && connection.is(EditingChannel.class)) {
            // Stored first, so that after a crash the edit is repeated and not sent as a second message.
            save(pending, pending.progress);
            SendResult result = connection.edit(
                    previewId,
                    outbound(pending, text.text(), key(pending).text()).build());
            // An edit is safe to repeat, but the reply must not wait a day on a channel that can only send.
            boolean hopeless = result instanceof SendResult.Unknown && pending.progress.failures() >= EDIT_RETRIES;
            if (result instanceof SendResult.Refused || hopeless) {
                // An unconfirmed edit may have shown the text already, and no key covers it.
                Progress plain = pending.progress.replacing(null);
                pending.progress = hopeless ? plain.doubted(Progress.Doubt.MAYBE_SENT, 0) : plain;
                return Next.CONTINUE;
            }
            return record(pending, pending.progress, result, chunks.size());
        }

        Progress before = pending.progress;
        long now = time.wallClock();
        boolean keyHolds =
                now - before.firstTryAt() < connection.idempotencyWindow().toMillis() && now >= before.firstTryAt();
        boolean marked = before.doubt() != Progress.Doubt.NONE && !keyHolds;
        if (marked && before.doubt() == Progress.Doubt.MAYBE_REPEATED) {
            return giveUp(pending, "Two sends went unconfirmed, so it may have arrived. " + before.problem());
        }
        save(pending, before.doubted(marked ? Progress.Doubt.MAYBE_REPEATED : Progress.Doubt.MAYBE_SENT, now));
        SendResult result = switch (chunk) {
            case Chunk.Text text -> sendText(pending, text, marked, connection);
            case Chunk.File(StoredFile file) -> sendFile(pending, file, marked, connection);
        };
        return record(pending, before, result, chunks.size());
    }

    private SendResult sendText(PendingSend pending, Chunk.Text chunk, boolean marked, ChannelConnection connection) {
        ReplyPart.Question question = chunk.question();
        List<Button> buttons = question == null ? List.of() : Wording.buttons(question);
        SendResult result = connection.send(outbound(
                        pending,
                        (marked ? REPEAT_MARK : "") + chunk.text(),
                        key(pending).text())
                .buttons(buttons.size() <= connection.maxButtons() ? buttons : List.of())
                .build());
        if (question != null && result instanceof SendResult.Sent) {
            questions.shown(question.id(), pending.entry.route());
        }
        return result;
    }

    /** In place of a file that cannot go, the chat gets a notice, and the result is that of the notice. */
    private SendResult sendFile(PendingSend pending, StoredFile file, boolean marked, ChannelConnection connection) {
        OutboxEntry entry = pending.entry;
        Attachment content = files.find(file).orElse(null);
        String why;
        if (!connection.is(FileSendingChannel.class)) {
            why = "this chat cannot take files";
        } else if (file.size() > connection.maxFileBytes()) {
            why = "it is too large for this chat";
        } else if (content == null) {
            why = "it is no longer kept";
        } else {
            String name = (marked ? REPEAT_MARK.strip() + " " : "") + file.name();
            SendResult result = connection.sendFile(new OutboundFile(
                    entry.route(),
                    Attachment.of(name, file.mediaType(), content::open),
                    file.size(),
                    key(pending).text(),
                    entry.threading().answers()));
            if (!(result instanceof SendResult.Refused(String detail))) {
                return result;
            }
            LOG.warn(
                    "A file of reply {} on {} was refused: {}",
                    entry.number(),
                    connection.id(),
                    Excerpts.oneLine(detail, 300));
            why = "the platform refused it";
        }
        String notice = (marked ? REPEAT_MARK : "") + leftOut(file, why, connection.maxTextLength());
        return connection.send(
                outbound(pending, notice, key(pending).ofNotice()).build());
    }

    /** The name gets a tenth of the limit, so that the notice fits even the shortest. */
    private static String leftOut(StoredFile file, String why, int maxTextLength) {
        return "`" + Excerpts.oneLine(file.name(), maxTextLength / 10).replace('`', '\'') + "` was not sent: " + why
                + ".";
    }

    private void remove(PendingSend pending) {
        stored.remove(pending.entry).join();
        failures.settle(pending.entry.number());
    }

    /** @param before the progress as it was before this try raised any doubt */
    private Next record(PendingSend pending, Progress before, SendResult result, int chunkCount) {
        return switch (result) {
            case SendResult.Sent sent -> {
                boolean last = before.sent() + 1 == chunkCount;
                if (last) {
                    remove(pending);
                } else {
                    save(pending, before.oneMoreSent());
                }
                publish(pending, EngineEvent.Delivery.Result.SENT);
                yield last ? Next.DONE : Next.CONTINUE;
            }
            case SendResult.RetryAfter(Duration delay, String detail) ->
                defer(pending, before, delay, detail, EngineEvent.Delivery.Result.DEFERRED);
            case SendResult.Unknown(String detail) ->
                defer(pending, pending.progress, Duration.ZERO, detail, EngineEvent.Delivery.Result.UNKNOWN);
            case SendResult.Refused(String detail) -> {
                pending.progress = before;
                yield giveUp(pending, detail);
            }
        };
    }

    private Next defer(
            PendingSend pending, Progress progress, Duration asked, String why, EngineEvent.Delivery.Result result) {
        long delayMs = Math.max(
                boundedMs(asked), BACKOFF.delayAfter(progress.failures() + 1).toMillis());
        save(pending, progress.deferred(new Progress.Pause(time.wallClock(), delayMs), why));
        LOG.info(
                "Reply {} on {} waits {} ms: {}",
                pending.entry.number(),
                pending.entry.route().channel(),
                delayMs,
                Excerpts.oneLine(why, 300));
        publish(pending, result);

        return new Next(false, delayMs, boundedMs(asked));
    }

    /** A delay that a platform asked for, cut to what the outbox would wait in any case. */
    static long boundedMs(Duration asked) {
        return asked.compareTo(Progress.MAX_WAIT) > 0 ? Progress.MAX_WAIT.toMillis() : asked.toMillis();
    }

    Next expire(PendingSend pending) {
        return giveUp(pending, "It could not be sent for 24 hours. " + pending.progress.problem());
    }

    private Next giveUp(PendingSend pending, String why) {
        stored.move(pending.entry, pending.progress.givenUp(why.strip())).join();
        failures.settle(pending.entry.number());
        LOG.warn(
                "Reply {} on {} is undelivered: {} It stays in the outbox, and can be retried.",
                pending.entry.number(),
                pending.entry.route().channel(),
                Excerpts.oneLine(why, 300));
        publish(pending, EngineEvent.Delivery.Result.UNDELIVERED);
        return Next.DONE;
    }

    private void save(PendingSend pending, Progress progress) {
        stored.save(pending.entry, progress).join();
        pending.progress = progress;
    }

    private void publish(PendingSend pending, EngineEvent.Delivery.Result result) {
        events.publish(new EngineEvent.Delivery(pending.entry.route(), pending.entry.number(), result));
    }

    private static SendKey key(PendingSend pending) {
        return pending.entry.key(pending.progress.sent());
    }

    private static OutboundMessage.Builder outbound(PendingSend pending, String text, String key) {
        OutboxEntry entry = pending.entry;
        return entry.threading()
                .applyTo(OutboundMessage.builder(entry.route(), text, key), pending.progress.sent() == 0);
    }

    /**
     * What the sender does after a try.
     *
     * @param done whether the reply leaves its queue
     * @param delayMs how long the reply itself waits
     * @param pauseMs how long the whole route pauses: only what the platform asked for, so that a command's reply can pass a
     * chunk that is merely backing off
     */
    record Next(boolean done, long delayMs, long pauseMs) {
        static final Next DONE = new Next(true, 0, 0);
        static final Next CONTINUE = new Next(false, 0, 0);
    }
}
