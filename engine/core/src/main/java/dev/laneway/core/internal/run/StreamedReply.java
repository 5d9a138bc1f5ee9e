package dev.laneway.core.internal.run;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.delivery.Blocks;
import dev.laneway.core.internal.delivery.Preview;
import dev.laneway.core.internal.delivery.ReplySplitter;
import dev.laneway.core.internal.delivery.ReplyStream;
import dev.laneway.core.internal.delivery.Streaming;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Visibility;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's {@link Reply}: publishes its text as it grows, and cuts it into messages as its channel streams them. */
final class StreamedReply implements Reply {
    private final LiveRun run;
    private final RunServices services;
    private final Draft draft = new Draft();
    private @Nullable ReplyStream stream;
    private @Nullable Preview preview;
    private int part;
    private boolean closed;
    private boolean blockTimerSet;
    private long nextBlockAt;

    StreamedReply(LiveRun run, RunServices services) {
        this.run = run;
        this.services = services;
    }

    synchronized void open(ReplyStream opened) {
        stream = opened;
    }

    @Override
    public synchronized void append(String text) {
        if (!closed && !text.isEmpty()) {
            edit(() -> draft.append(text)).ifPresent(this::changed);
        }
    }

    @Override
    public synchronized void replace(String text) {
        if (!closed) {
            edit(() -> draft.replace(text)).ifPresent(this::changed);
        }
    }

    @Override
    public void sendFile(Attachment file) throws IOException, InterruptedException {
        throw new UnsupportedOperationException();
    }

    @Override
    public void send() throws InterruptedException {
        CompletableFuture<Void> stored;
        synchronized (this) {
            stored = run.commit(message(draft.takeAll()));
        }
        LiveRun.await(stored);
    }

    /** Commits a steer's confirmation. On a channel that streams, what was written before it becomes a message. */
    synchronized CompletableFuture<Void> confirmSteers() {
        draft.fix();
        List<SessionEvent> events = new ArrayList<>(mode() == Streaming.OFF ? List.of() : message(draft.takeAll()));
        events.add(new SessionEvent.SteersConfirmed(run.runId()));
        return run.commit(events);
    }

    /** Ends the reply with the runtime's result, and commits the end of the run. */
    synchronized CompletableFuture<Void> finish(RunResult result) {
        RunResult last = result;
        if (result instanceof RunResult.Answered(String text) && !closed) {
            if (!text.isEmpty()) {
                edit(() -> draft.append(text)).ifPresent(this::publish);
            }
            // Blanks go untrimmed, so that the session can tell them from no answer at all.
            last = RunResult.answer(draft.showsAnything() ? draft.takeAll() : draft.whole());
        }
        close();
        return run.commit(List.of(new SessionEvent.Finished(run.runId(), part, last)));
    }

    /** Publishes an event of the run, unless it is over. The lock keeps that from landing after the run's last. */
    synchronized void publish(EngineEvent event) {
        if (!closed) {
            services.events.publish(event);
        }
    }

    synchronized void close() {
        closed = true;
        if (preview != null) {
            preview.freeze();
        }
    }

    synchronized void release() {
        close();
        if (stream != null) {
            stream.close();
        }
    }

    synchronized String whole() {
        return draft.whole();
    }

    synchronized String unsent() {
        String unsent = draft.unsent();
        return Visibility.showsAnything(unsent) ? ReplySplitter.trim(unsent) : "";
    }

    /** Past the limit the engine ends the run itself, since a runtime may write from a thread that would swallow a failure. */
    private Optional<Draft.Edit> edit(Supplier<Draft.Edit> change) {
        try {
            return Optional.of(change.get());
        } catch (IllegalStateException tooLong) {
            close();
            run.tell(new SessionEvent.GivenUp(
                    run.runId(),
                    Reason.Code.RUN_FAILED.because("the answer was over " + Limits.REPLY_LENGTH + " characters")));
            return Optional.empty();
        }
    }

    private void changed(Draft.Edit edit) {
        run.progress().progressed();
        run.heardFromProvider();
        publish(edit);
        if (stream != null && stream.mode() == Streaming.PARTIAL) {
            if (preview == null) {
                preview = stream.preview(part, this::unsent);
            }
            preview.changed();
        } else if (mode() == Streaming.BLOCK && !blockTimerSet && edit.text().indexOf('\n') >= 0) {
            blockTimerSet = true;
            services.time.after(Math.max(0, nextBlockAt - services.time.now()), this::sendBlocks);
        }
    }

    private void publish(Draft.Edit edit) {
        publish(new EngineEvent.RunText(run.session(), run.runId(), edit.keep(), edit.text()));
    }

    private synchronized void sendBlocks() {
        blockTimerSet = false;
        int length = closed ? 0 : Blocks.finishedLength(draft.unsent());
        // Also when nothing was finished, or each line of a long code block would scan the whole of it again.
        nextBlockAt = services.time.now() + requireNonNull(stream).intervalMs();
        if (length > 0) {
            message(draft.take(length)).forEach(run::tell);
        }
    }

    /** The event that stores a finished part; none if it is blank, and then the next part reuses its preview. */
    private List<SessionEvent> message(String text) {
        if (closed || !Visibility.showsAnything(text)) {
            return List.of();
        }
        if (preview != null) {
            preview.freeze();
            preview = null;
        }
        return List.of(new SessionEvent.Said(run.runId(), part++, text));
    }

    private Streaming mode() {
        return stream == null ? Streaming.OFF : stream.mode();
    }
}
