package dev.laneway.store.internal;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import org.jspecify.annotations.Nullable;

/** The values of the engine's records, in the order of their tables' columns. {@link Rows} reads them back. */
public final class RowValues {
    /** A text of more characters than this is kept apart from what a load reads. */
    private static final int INLINE_LENGTH = 1000;

    private static final int BEGINNING_LENGTH = 200;

    private RowValues() {}

    public static @Nullable Object[] session(SessionRecord session) {
        QueueOverride override = session.override();
        return of(
                session.key(),
                session.conversation(),
                session.since(),
                override.mode() == null ? null : override.mode().name(),
                override.debounce() == null
                        ? null
                        : Long.valueOf(override.debounce().toMillis()),
                override.cap(),
                override.drop(),
                session.updatedAt());
    }

    public static @Nullable Object[] message(Entry entry, PlacedText text, @Nullable String steps) {
        Message message = entry.message();
        MessageProgress progress = entry.progress();
        RunId run = progress.run();
        Origin origin = message.origin();
        return of(
                message.number(),
                !progress.state().isOutcome(),
                progress.state().name(),
                progress.via().name(),
                run == null ? null : Long.valueOf(run.number()),
                run == null ? null : run.leadId(),
                progress.reason(),
                progress.omittedBefore(),
                message.id(),
                message.session(),
                origin.route().channel(),
                origin.route().account(),
                origin.route().chat(),
                origin.route().thread(),
                origin.sender().id(),
                origin.sender().name(),
                origin.role().name(),
                Rows.list(origin.owners()),
                origin.group(),
                origin.viaOutbox(),
                message.mode().name(),
                message.handling().debounceMs(),
                Rows.list(message.handling().lanes()),
                message.handling().runtime(),
                message.admittedAt(),
                message.content().album(),
                Rows.files(message.content().files()),
                text.inRow(),
                text.longBytes(),
                progress.why().code().name(),
                DetailsColumn.write(message.content().details()),
                steps);
    }

    /** The new steps, the columns that a move changes, and the message's number. */
    public static @Nullable Object[] move(Entry entry, @Nullable String steps) {
        MessageProgress progress = entry.progress();
        RunId run = progress.run();
        return of(
                steps,
                !progress.state().isOutcome(),
                progress.state().name(),
                progress.via().name(),
                run == null ? null : Long.valueOf(run.number()),
                run == null ? null : run.leadId(),
                progress.reason(),
                progress.omittedBefore(),
                progress.why().code().name(),
                entry.number());
    }

    /** The columns that an amendment changes, and the message's number. */
    public static @Nullable Object[] amendment(Message message, PlacedText text) {
        return of(
                text.inRow(),
                text.longBytes(),
                Rows.files(message.content().files()),
                DetailsColumn.write(message.content().details()),
                message.number());
    }

    public static @Nullable Object[] reply(StoredReply reply) {
        boolean plain = reply.parts().size() == 1 && reply.parts().getFirst() instanceof ReplyPart.Text;
        return of(
                reply.number(),
                reply.session(),
                reply.kind().name(),
                reply.aboutId(),
                reply.at(),
                plain ? reply.text() : "",
                plain ? null : Rows.parts(reply.parts()));
    }

    public static @Nullable Object[] run(RunRecord run) {
        return of(
                run.session(),
                run.id().number(),
                run.id().leadId(),
                run.conversation(),
                run.live(),
                run.launches(),
                run.crashes(),
                run.deferredAt());
    }

    public static @Nullable Object[] of(@Nullable Object... values) {
        return values;
    }

    /** A message's text as its row has it. For a long one that is only the beginning, and the other two are set. */
    public record PlacedText(
            String inRow,
            @Nullable Long longBytes,
            @Nullable String whole) {
        public static PlacedText of(Message message) {
            String text = message.text();
            return text.length() <= INLINE_LENGTH
                    ? new PlacedText(text, null, null)
                    : new PlacedText(
                            Excerpts.oneLine(text, BEGINNING_LENGTH),
                            message.content().textBytes(),
                            text);
        }
    }
}
