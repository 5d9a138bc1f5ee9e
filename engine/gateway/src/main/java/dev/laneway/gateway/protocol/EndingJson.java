package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import org.jspecify.annotations.Nullable;

/** A message's last chat event. */
record EndingJson(
        String sessionKey,
        String runId,
        int seq,
        String state,
        String outcome,
        String reason,
        @Nullable String reasonCode,
        @Nullable String takenBy,
        @Nullable ReplyJson message,
        @Nullable String errorMessage,
        @Nullable String stopReason,
        @Nullable String errorKind) {
    /** @param text empty for none */
    static EndingJson of(Reader reader, int seq, Entry entry, String text, long at) {
        Reason why = entry.why(reader.isAdmin());
        Kind kind = Kind.of(entry.state());
        String errorKind = why.code() == Reason.Code.TIMED_OUT ? "timeout" : "unknown";
        return new EndingJson(
                reader.key(),
                entry.message().id(),
                seq,
                Wire.id(kind),
                entry.state().id(),
                why.sentence(),
                StateJson.code(why),
                StateJson.takenBy(entry),
                ReplyJson.to(entry, text, at),
                kind == Kind.FINAL ? null : why.sentence(),
                kind == Kind.ABORTED ? entry.state().id() : null,
                kind == Kind.ERROR ? errorKind : null);
    }

    /** OpenClaw's three endings, onto which the seven outcomes map. */
    enum Kind {
        FINAL,
        ABORTED,
        ERROR;

        static Kind of(MessageState outcome) {
            return switch (outcome) {
                case ANSWERED, SUMMARIZED -> FINAL;
                case DROPPED, REJECTED, SUPERSEDED, CANCELLED -> ABORTED;
                case FAILED -> ERROR;
                case WAITING, STEERING, RUNNING -> throw new IllegalArgumentException(outcome + " is no outcome");
            };
        }
    }
}
