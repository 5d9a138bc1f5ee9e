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
import dev.laneway.core.message.StoredFile;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@link Reply}: publishes its text as it grows, and cuts it into messages as its channel streams them.
 *
 * <p>While a reply filter is listed, the draft is shown to nobody. All that leaves this class then is what has passed the
 * filters.
 */
final class StreamedReply implements Reply {
    /** In place of the number of a message that has no text, and so replaces no preview. */
    private static final int NO_PREVIEW = -1;

    private final LiveRun run;
    private final RunServices services;
    private final Draft draft;
    private final ReplyMessages messages;

    /** Keeps messages in their order while filters are at work. It is taken before this object's own lock. */
    private final ReentrantLock filtering = new ReentrantLock();

    private final StringBuilder passed = new StringBuilder();
    private volatile boolean filtered;
    private boolean sentFiles;

    /** The runtime sent its draft between taking steers and confirming them, which says that it had finished its answer. */
    private boolean answeredBeforeSteers;

    private @Nullable ReplyStream stream;
    private @Nullable Preview preview;
    private int part;
    private boolean closed;
    private boolean blockTimerSet;
    private long nextBlockAt;

    StreamedReply(LiveRun run, RunServices services) {
        this.run = run;
        this.services = services;
        messages = new ReplyMessages(run, services);
        draft = new Draft(services.masking.secrets());
    }

    /** Asks the channel, so it must not run on the commit loop. */
    void open() {
        filtered = services.filters.filtersReplies();
        ReplyStream opened = services.outbox.stream(run.launch().lead(), run.runId(), !filtered);
        synchronized (this) {
            stream = opened;
        }
    }

    boolean isFiltered() {
        return filtered;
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
    public synchronized boolean isEmpty() {
        return draft.hasNothingToReplace();
    }

    @Override
    public void sendFile(Attachment file) throws IOException, InterruptedException {
        if (!isClosed()) {
            run.await(sendDraft(messages.write(List.of(services.masking.of(file)))));
        }
        // The agent takes a return to mean that the file is on its way, but a stop that came first has discarded it.
        if (isClosed()) {
            throw new InterruptedException("The run is over");
        }
    }

    @Override
    public void send() throws InterruptedException {
        boolean holdsSteers = run.holdsSteers();
        sendSoFar();
        synchronized (this) {
            answeredBeforeSteers = holdsSteers && draft.showsAnything();
        }
    }

    /** Sends the draft of an answer that is not finished. */
    void sendSoFar() throws InterruptedException {
        run.await(sendDraft(List.of()));
    }

    /** The agent has stopped writing for now, so its last word is whole. */
    synchronized void showAll() {
        if (!closed && draft.holdsBack()) {
            changed(draft.complete(""));
        }
    }

    private CompletableFuture<Void> sendDraft(List<StoredFile> files) throws InterruptedException {
        if (!filtered) {
            synchronized (this) {
                publishRest();
                return commit(new ReplyMessages.Ready(draft.takeAll(), files, null), List.of());
            }
        }
        return filterAndCommit(files, List.of());
    }

    private CompletableFuture<Void> filterAndCommit(List<StoredFile> files, List<SessionEvent> after)
            throws InterruptedException {
        filtering.lock();
        try {
            return commit(messages.filter(takeDraft(), files), after);
        } finally {
            filtering.unlock();
        }
    }

    private synchronized String takeDraft() {
        return closed ? "" : draft.takeAll();
    }

    private synchronized CompletableFuture<Void> commit(ReplyMessages.Ready message, List<SessionEvent> after) {
        if (filtered && !closed && Visibility.showsAnything(message.text())) {
            int keep = passed.length();
            passed.append(keep == 0 ? "" : "\n\n").append(services.masking.of(message.text()));
            publish(new EngineEvent.RunText(run.session(), run.runId(), keep, passed.substring(keep)));
        }
        List<SessionEvent> events = new ArrayList<>(message(message));
        events.addAll(after);
        CompletableFuture<Void> stored = run.commit(events);
        messages.cleanUpAfter(stored, message);
        return stored;
    }

    /** Commits a steer's confirmation. On a channel that streams, what was written before it becomes a message. */
    synchronized CompletableFuture<Void> confirmSteers() {
        publishRest();
        draft.fix();
        List<SessionEvent> events = new ArrayList<>(mode() == Streaming.OFF ? List.of() : message(draft.takeAll()));
        events.add(new SessionEvent.SteersConfirmed(run.runId(), answeredBeforeSteers));
        answeredBeforeSteers = false;
        return run.commit(events);
    }

    /** Ends the reply with the runtime's result, and commits the end of the run. */
    CompletableFuture<Void> finish(RunResult result) {
        if (!(result instanceof RunResult.Answered(String text))) {
            return end(result);
        }
        synchronized (this) {
            if (!closed && (!text.isEmpty() || draft.holdsBack())) {
                edit(() -> draft.complete(text)).ifPresent(this::publish);
            }
            if (closed) {
                return end(result);
            }
            if (!draft.showsAnything()) {
                // Blanks go untrimmed, so that the session can tell them from no answer at all.
                return sentFiles ? end(NO_PREVIEW, RunResult.done()) : end(RunResult.answer(draft.whole()));
            }
            if (!filtered) {
                return end(RunResult.answer(draft.takeAll()));
            }
        }
        return endFiltered();
    }

    private CompletableFuture<Void> endFiltered() {
        // A runtime may have left its own interrupt behind.
        Thread.interrupted();
        try {
            return filterAndCommit(
                    List.of(), List.of(new SessionEvent.Finished(run.runId(), NO_PREVIEW, RunResult.done())));
        } catch (InterruptedException e) {
            return end(RunResult.failed("its answer was not checked by the filters"));
        } finally {
            close();
        }
    }

    private synchronized CompletableFuture<Void> end(RunResult last) {
        return end(part, last);
    }

    private synchronized CompletableFuture<Void> end(int lastPart, RunResult last) {
        close();
        return run.commit(List.of(new SessionEvent.Finished(run.runId(), lastPart, last)));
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

    private synchronized boolean isClosed() {
        return closed;
    }

    synchronized void release() {
        close();
        if (stream != null) {
            stream.close();
        }
    }

    synchronized String whole() {
        return filtered ? passed.toString() : draft.whole();
    }

    synchronized String unsent() {
        String unsent = filtered ? "" : draft.unsent();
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
        answeredBeforeSteers = false;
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

    private void publishRest() {
        if (draft.holdsBack()) {
            publish(draft.complete(""));
        }
    }

    private void publish(Draft.Edit edit) {
        if (!filtered) {
            publish(new EngineEvent.RunText(run.session(), run.runId(), edit.keep(), edit.text()));
        }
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

    private List<SessionEvent> message(String text) {
        return message(new ReplyMessages.Ready(text, List.of(), null));
    }

    /** The events that store a finished message. If its text is blank, the next one reuses its preview. */
    private List<SessionEvent> message(ReplyMessages.Ready message) {
        if (closed) {
            return List.of();
        }
        sentFiles |= !message.files().isEmpty();
        if (!Visibility.showsAnything(message.text())) {
            return messages.events(message, NO_PREVIEW);
        }
        if (preview != null) {
            preview.freeze();
            preview = null;
        }
        return messages.events(message, part++);
    }

    private Streaming mode() {
        return stream == null ? Streaming.OFF : stream.mode();
    }
}
