package dev.laneway.core.internal.run;

import dev.laneway.core.message.Details;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.SessionKey;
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

    static List<TurnMessage> of(List<Message> messages, Message lead, Store store, PatientReads reads) {
        return messages.stream()
                .map(message -> of(message, isLabelled(message, lead, messages.size()), store, reads))
                .toList();
    }

    private static TurnMessage of(Message message, boolean labelled, Store store, PatientReads reads) {
        Details details = message.content().details();
        TurnMessage.Builder builder = TurnMessage.builder(
                        Long.toString(message.number()), message.sender(), message.text())
                .role(message.origin().role())
                .fromAdmin(details.isFromAdmin())
                .sentAt(sentAt(message))
                .attributes(details.attributes())
                .labelled(labelled)
                .attachments(message.content().files().stream()
                        .map(file -> attachment(file, store, reads))
                        .toList());
        if (!details.parts().isEmpty()) {
            builder.words(
                    details.parts().getFirst().start(),
                    details.parts().getLast().end());
        }
        return builder.build();
    }

    /**
     * People are named wherever there could be more than one: in a group, and in a batch. The engine is named where it
     * speaks among people, and not where it only passes on a task or an operator's prompt.
     */
    private static boolean isLabelled(Message message, Message lead, int batch) {
        if (message.origin().role() == TurnMessage.Role.ENGINE) {
            return !message.origin().isHeartbeat()
                    && SessionKey.taskOf(message.session()).isEmpty();
        }
        return message.origin().group()
                || !message.sender().equals(lead.sender())
                || (batch > 1 && message.mode() == Mode.COLLECT);
    }

    /** A run that is tried many times during one outage gets the same note each time, so that it does not pile up. */
    static TurnMessage resumeNote(RunRecord run) {
        boolean wasDeferred = run.deferredAt() > 0;
        String id = "resume-" + run.id().number() + "-" + (wasDeferred ? "wait-" + run.deferredAt() : run.launches());
        return TurnMessage.builder(id, Origin.ENGINE, wasDeferred ? OUTAGE_NOTE : RESUME_NOTE)
                .role(TurnMessage.Role.ENGINE)
                .labelled(true)
                .build();
    }

    private static Instant sentAt(Message message) {
        long said = message.content().details().sentAt();
        return Instant.ofEpochMilli(said == 0 ? message.admittedAt() : said);
    }

    private static Attachment attachment(StoredFile file, Store store, PatientReads reads) {
        return Attachment.of(
                file.name(),
                file.mediaType(),
                () -> reads.read(() -> store.openFile(file.id()))
                        .map(reads::of)
                        .orElseThrow(() -> new IOException("The file is gone, because its message has ended")));
    }
}
