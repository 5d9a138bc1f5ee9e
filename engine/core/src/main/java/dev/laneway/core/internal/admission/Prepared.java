package dev.laneway.core.internal.admission;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.question.Respondent;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Route;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A submission with everything done that can be done off the commit loop: its command read, its filters run and its files
 * in the store.
 *
 * @param isLimited whether it is an owner's who is not an admin, and so is held to a share and to {@code maxCap}
 * @param unsupported what it held that could not be read, if anything
 * @param problem why it is refused, if it is; it then has no content
 */
public record Prepared(
        String session,
        String id,
        Origin origin,
        Requester requester,
        boolean isLimited,
        @Nullable Mode mode,
        Placement placement,
        @Nullable String unsupported,
        Command command,
        Content content,
        @Nullable Reason problem) {
    static Prepared of(Submission from, Command command, Content content, @Nullable String unsupported) {
        return of(from, command, content, unsupported, null);
    }

    public static Prepared refused(Submission from, Reason problem) {
        return of(from, Command.Prompt.plain(""), Content.of(""), null, problem);
    }

    /** The reason, to end a notice with. A filter's may have its own full stop. */
    public static String sentence(Reason problem) {
        return problem.sentence() + (problem.sentence().matches(".*[.!?…。！？]") ? "" : ".");
    }

    /** An id is unique within its channel, account and chat. */
    public static String seenKey(Route route, String id) {
        return Keys.join(route.channel(), route.account(), route.chat(), id);
    }

    public String seenKey() {
        return seenKey(route(), id);
    }

    public boolean isPrompt() {
        return command instanceof Command.Prompt;
    }

    Prepared withRuntime(@Nullable String runtime) {
        Placement placed = new Placement(placement.lanes(), runtime);
        return new Prepared(
                session, id, origin, requester, isLimited, mode, placed, unsupported, command, content, problem);
    }

    Respondent asRespondent() {
        long sentAt = content.details().sentAt();
        return new Respondent(
                seenKey(),
                requester,
                origin.sender(),
                session,
                route(),
                sentAt == 0 ? null : Instant.ofEpochMilli(sentAt));
    }

    Route route() {
        return origin.route();
    }

    static String cannotRead(String what) {
        return "this bot cannot read " + Excerpts.oneLine(what, 200);
    }

    private static Prepared of(
            Submission from, Command command, Content content, @Nullable String unsupported, @Nullable Reason problem) {
        return new Prepared(
                from.session(),
                from.id(),
                from.origin(),
                from.requester(),
                from.isLimited(),
                from.mode().orElse(null),
                from.placement(),
                unsupported,
                command,
                content,
                problem);
    }
}
