package dev.laneway.core.internal.question;

import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.Requester;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.question.Decision;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One question, from when it is asked until it is decided. */
public final class Asked {
    final OpenQuestion view;
    final Instant askedAt;

    /** Who may answer it besides the admins, as {@link Requester#owner()} names them. */
    final Set<String> owners;

    final CompletableFuture<Decision> decision = new CompletableFuture<>();

    // Guarded by the lock of Questions.
    final Set<String> shownAt = new HashSet<>();
    Timekeeper.Timer expiry = Timekeeper.Timer.NONE;

    Asked(OpenQuestion view, Instant askedAt, Set<String> owners) {
        this.view = view;
        this.askedAt = askedAt;
        this.owners = owners;
    }

    /** Never fails. It may complete on a commit loop or a timer's thread. */
    public CompletableFuture<Decision> decision() {
        return decision;
    }

    /** The question as a chat shows it. The place is where it was asked, for a reader who is not there; else empty. */
    public ReplyPart.Question part(String place) {
        return Wording.part(view, place);
    }

    boolean mayBeAnsweredBy(Requester requester) {
        return requester.admin() || owners.contains(requester.owner());
    }
}
