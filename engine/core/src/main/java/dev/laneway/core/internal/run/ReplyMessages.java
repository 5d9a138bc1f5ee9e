package dev.laneway.core.internal.run;

import dev.laneway.core.internal.delivery.ReplyFiles;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Visibility;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets the messages of one run's answer ready to be stored. What blocks here must not hold a lock that the commit loop takes. */
final class ReplyMessages {
    private static final Logger LOG = LoggerFactory.getLogger(ReplyMessages.class);

    private final LiveRun run;
    private final RunServices services;
    private final RunFiles files;

    ReplyMessages(LiveRun run, RunServices services) {
        this.run = run;
        this.services = services;
        files = new RunFiles(services.store);
    }

    /** Blocks. A file is written before any filter sees it, so that filters get only what is within the limits. */
    List<StoredFile> write(List<Attachment> attachments) throws IOException {
        try {
            // Read now, so that making the events reads nothing.
            Message unused = run.caller.addressee();
        } catch (StoreException e) {
            throw new IOException("The file was not stored: " + e.getMessage(), e);
        }
        return files.write(attachments);
    }

    /** Blocks. The files that do not pass are removed. */
    Ready filter(String text, List<StoredFile> own) throws InterruptedException {
        if (own.isEmpty() && Visibility.saysNothing(run.launch().lead(), text)) {
            return new Ready("", own, null);
        }
        List<Attachment> offered = own.stream()
                .map(file -> ReplyFiles.attachment(file, services.store))
                .toList();
        List<StoredFile> unwanted = own;
        try {
            return switch (services.filters.onReply(new FilteredMessage(run.caller.get(), text, offered))) {
                case FilterResult.Refused(String reason) -> Ready.refused(reason);
                case FilterResult.Passed(FilteredMessage passed) -> {
                    if (passed.text().length() > Limits.REPLY_LENGTH) {
                        yield Ready.refused("a filter made it too long.");
                    }
                    if (passed.attachments().equals(offered)) {
                        unwanted = List.of();
                        yield new Ready(passed.text(), own, null);
                    }
                    files.stopCounting(own);
                    yield new Ready(passed.text(), write(passed.attachments()), null);
                }
            };
        } catch (IOException | StoreException e) {
            LOG.warn("A reply in {} could not be filtered", run.session(), e);
            return Ready.refused("it could not be checked; the log has the cause.");
        } finally {
            files.discard(unwanted);
        }
    }

    /** The events that store a message under this number. */
    List<SessionEvent> events(Ready message, int part) {
        Message lead = run.launch().lead();
        if (message.refusal() != null) {
            String notice = "A reply was held back: " + message.refusal();
            return List.of(new SessionEvent.Told(run.runId(), Utterance.notice(lead, notice)));
        }
        List<SessionEvent> events = new ArrayList<>(1);
        List<ReplyPart> own = new ArrayList<>(1);
        if (Visibility.showsAnything(message.text())) {
            own.add(new ReplyPart.Text(message.text()));
        }
        List<ReplyPart> sent =
                message.files().stream().<ReplyPart>map(ReplyPart.File::new).toList();
        if (sent.isEmpty() || run.caller.addressee().number() == lead.number()) {
            own.addAll(sent);
        } else {
            // A subagent's text is for its parent, which could not pass a file on.
            events.add(new SessionEvent.Told(
                    run.runId(), Utterance.of(Utterance.Kind.ANSWER, run.caller.addressee(), sent)));
        }
        if (!own.isEmpty()) {
            events.add(new SessionEvent.Said(run.runId(), part, List.copyOf(own)));
        }
        return events;
    }

    /** Removes the files that the commit did not keep, as when the run had lost its lease. */
    void cleanUpAfter(CompletableFuture<Void> commit, Ready message) {
        if (!message.files().isEmpty()) {
            CompletableFuture<Void> unused = commit.whenComplete((stored, failure) ->
                    services.threads.startVirtual("Discarding files", () -> files.discard(message.files())));
        }
    }

    /** A message as it may be shown, or else why it may not. */
    record Ready(
            String text, List<StoredFile> files, @Nullable String refusal) {
        static Ready refused(String reason) {
            return new Ready("", List.of(), reason);
        }
    }
}
