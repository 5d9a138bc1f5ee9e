package dev.laneway.core.internal.run;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Turns stored messages into what a runtime reads. */
final class Prompts {
    private static final String RESUME_NOTE = "Laneway was restarted while you were working on the messages above, so "
            + "they may repeat what you have already seen. Tool calls that you began may or may not have taken effect. "
            + "Carry on, and answer them.";

    private static final String OUTAGE_NOTE =
            "The messages above had to wait, because you could not be reached. They may "
                    + "repeat what you have already seen. Carry on, and answer them.";

    private Prompts() {}

    /** Senders are named wherever there could be more than one: in a group, and in a batch. */
    static List<TurnMessage> of(List<Message> messages, Message lead, Store store) {
        return messages.stream()
                .map(message -> TurnMessage.builder(Long.toString(message.number()), message.sender(), message.text())
                        .role(message.origin().role())
                        .sentAt(sentAt(message))
                        .attributes(message.content().details().attributes())
                        .labelled(message.origin().role() == TurnMessage.Role.USER
                                && (message.origin().group()
                                        || !message.sender().equals(lead.sender())
                                        || (messages.size() > 1 && message.mode() == Mode.COLLECT)))
                        .attachments(message.content().files().stream()
                                .map(file -> attachment(file, store))
                                .toList())
                        .build())
                .toList();
    }

    /** A run that is tried many times during one outage gets the same note each time, so that it does not pile up. */
    static TurnMessage resumeNote(RunRecord run) {
        boolean wasDeferred = run.deferredAt() > 0;
        String id = "resume-" + run.id().number() + "-" + (wasDeferred ? "wait-" + run.deferredAt() : run.launches());
        return TurnMessage.builder(id, Origin.ENGINE, wasDeferred ? OUTAGE_NOTE : RESUME_NOTE)
                .role(TurnMessage.Role.ENGINE)
                .build();
    }

    private static Instant sentAt(Message message) {
        long said = message.content().details().sentAt();
        return Instant.ofEpochMilli(said == 0 ? message.admittedAt() : said);
    }

    private static Attachment attachment(StoredFile file, Store store) {
        return Attachment.of(
                file.name(),
                file.mediaType(),
                () -> store.openFile(file.id())
                        .orElseThrow(() -> new IOException("The file is gone, because its message has ended")));
    }
}
