package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <state>}. */
record StateJson(
        String sessionKey,
        String runId,
        long number,
        String state,
        @Nullable Long position,
        @Nullable String reason,
        @Nullable String reasonCode,
        String mode,
        String via,
        @Nullable String takenBy,
        String role,
        String sender,
        String channel,
        boolean isOwn,
        long admittedAt,
        @Nullable List<File> attachments,
        @Nullable String text) {
    static StateJson of(Reader reader, MessageStatus status) {
        return of(reader, status, null);
    }

    /** @param text null to leave out the attachments too */
    static StateJson of(Reader reader, MessageStatus status, @Nullable String text) {
        Message message = status.message();
        Reason why = status.entry().why(reader.isAdmin());
        return new StateJson(
                reader.key(),
                message.id(),
                message.number(),
                status.state().id(),
                Wire.unlessZero(status.position()),
                Wire.unlessEmpty(why.sentence()),
                code(why),
                message.mode().id(),
                Wire.id(status.progress().via()),
                takenBy(status.entry()),
                Wire.id(message.origin().role()),
                message.sender().name(),
                message.route().channel(),
                reader.wrote(message),
                message.admittedAt(),
                text == null ? null : files(message),
                text);
    }

    static @Nullable String code(Reason why) {
        return why.code() == Reason.Code.NONE ? null : why.code().id();
    }

    static @Nullable String takenBy(Entry entry) {
        RunId run = entry.progress().run();
        return run == null ? null : run.leadId();
    }

    /** Null if it has none. */
    static @Nullable List<File> files(Message message) {
        List<StoredFile> files = message.content().files();
        return files.isEmpty()
                ? null
                : files.stream()
                        .map(file -> new File(file.name(), file.mediaType(), file.size()))
                        .toList();
    }

    record File(String fileName, String mimeType, long size) {}
}
