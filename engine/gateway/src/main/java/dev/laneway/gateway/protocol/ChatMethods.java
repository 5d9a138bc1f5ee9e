package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods that change a session: sending, aborting, and those that stand for a chat command. */
final class ChatMethods {
    private static final Pattern DATA_URL = Pattern.compile("data:([^;,]{0,255})[^,]{0,255},");

    private final Laneway laneway;
    private final Timekeeper time;
    private final Executor workers;

    ChatMethods(Laneway laneway, Timekeeper time, Executor workers) {
        this.laneway = laneway;
        this.time = time;
        this.workers = workers;
    }

    void addTo(Methods methods) {
        methods.inOrder("chat.send", this::send);
        methods.inOrder("chat.abort", this::abort);
        methods.inOrder("sessions.reset", call -> command(call, "/new"));
        methods.inOrder(
                "sessions.patch",
                call -> command(call, "/queue " + patchedMode(call).id()));
    }

    private CompletableFuture<Acknowledgement> send(Call call) {
        Params params = call.params();
        String session = call.session("sessionKey");
        String runId = params.text("idempotencyKey");
        if (runId.isBlank()) {
            throw Refusal.invalid("idempotencyKey must not be empty.");
        }
        Submission submission = submission(call, session, params.text("message"))
                .id(runId)
                .mode(params.mode("queueMode").orElse(null))
                .attachments(params.objects("attachments").stream()
                        .map(ChatMethods::attachment)
                        .toList())
                .build();
        call.answerBeforeEventsOf(new Outgoing.Subject(session, runId));
        return submit(call, submission)
                .thenCompose(admitted -> admitted instanceof Admitted.Duplicate duplicate
                        ? CompletableFuture.supplyAsync(() -> repeated(call, submission, duplicate), workers)
                        : CompletableFuture.completedFuture(acknowledgement(runId, "started")));
    }

    /** The result is never {@link Admitted.Refused}: that fails it. */
    private CompletableFuture<Admitted> submit(Call call, Submission submission) {
        String agent = SessionKey.agentOf(submission.session());
        if (!laneway.setup().hasAgent(agent)) {
            throw Identity.noSuchAgent(agent);
        }
        return call.client()
                .order()
                .overlapping(submission.session(), () -> laneway.submit(submission))
                .thenApply(admitted -> {
                    if (admitted instanceof Admitted.Refused(String reason, boolean retryable)) {
                        throw retryable ? Refusal.unavailable(reason, true) : Refusal.invalid(reason);
                    }
                    return admitted;
                });
    }

    private Acknowledgement repeated(Call call, Submission submission, Admitted.Duplicate first) {
        // A repeat that shared its commit with the original could not be compared with it. Now it can.
        Admitted.Duplicate duplicate =
                first.earlier().isEmpty() && laneway.send(submission) instanceof Admitted.Duplicate again
                        ? again
                        : first;
        if (!duplicate.sameInput()) {
            throw Refusal.invalid("This idempotencyKey was used before, for another message.")
                    .detailed("reason", "chat-request-conflict");
        }
        Reader reader = Reader.of(call.identity(), submission.session());
        return duplicate
                .earlier()
                .map(earlier -> earlier.state().isOutcome() ? ended(reader, earlier) : inFlight(reader, earlier))
                .orElseGet(() -> acknowledgement(submission.id(), "ok"));
    }

    private Acknowledgement inFlight(Reader reader, Entry earlier) {
        MessageStatus status = laneway.session(earlier.message().session()).stream()
                .flatMap(view -> view.open().stream())
                .filter(open -> open.entry().number() == earlier.number())
                .findAny()
                .orElse(new MessageStatus(earlier, 0));
        return new Acknowledgement(earlier.message().id(), "in_flight", null, StateJson.of(reader, status), null);
    }

    private Acknowledgement ended(Reader reader, Entry earlier) {
        EndingJson.Kind kind = EndingJson.Kind.of(earlier.state());
        String status = switch (kind) {
            case FINAL -> "ok";
            case ABORTED -> "timeout";
            case ERROR -> "error";
        };
        return new Acknowledgement(
                earlier.message().id(),
                status,
                kind == EndingJson.Kind.ABORTED ? "aborted" : null,
                StateJson.of(reader, new MessageStatus(earlier, 0)),
                ReplyJson.to(earlier, laneway.replay(earlier).text(), time.wallClock()));
    }

    private CompletableFuture<Aborted> abort(Call call) {
        String session = call.session("sessionKey");
        Optional<String> runId = call.params().optionalText("runId");
        Optional<MessageState> seenState = call.params().state("seenState");
        Optional<Seen> seen = seen(call.params());
        Requester requester = call.identity().requester();
        return call.client()
                .order()
                .alone(
                        session,
                        () -> runId.map(id -> cancel(session, id, requester, seenState))
                                .orElseGet(() -> stop(session, requester, seen)))
                .thenApplyAsync(
                        result -> {
                            laneway.eventsDelivered().join();
                            return result;
                        },
                        workers);
    }

    private Aborted cancel(String session, String runId, Requester requester, Optional<MessageState> seen) {
        Cancellation.Verdict verdict = seen.isEmpty()
                ? laneway.cancel(session, runId, requester)
                : laneway.cancel(session, runId, requester, seen.get()).orElse(null);
        if (verdict == Cancellation.Verdict.FORBIDDEN) {
            throw Refusal.invalid("unauthorized");
        }
        boolean cancelled = verdict == Cancellation.Verdict.CANCELLED;
        return new Aborted(
                true, cancelled, cancelled ? List.of(runId) : List.of(), Wire.onlyIf(verdict == null), whyNot(verdict));
    }

    /** Why a message was not cancelled; null if it was. There is no verdict if its state was not the one seen. */
    static @Nullable String whyNot(Cancellation.@Nullable Verdict verdict) {
        if (verdict == null) {
            return "its state has changed since you saw it";
        }
        return switch (verdict) {
            case CANCELLED -> null;
            case FORBIDDEN -> "it is somebody else's";
            case HANDED_OVER -> "it has joined a run, and can be stopped only with that run";
            case UNKNOWN -> "it is not waiting or running";
        };
    }

    private Aborted stop(String session, Requester requester, Optional<Seen> seen) {
        Stopped stopped = seen.isEmpty()
                ? laneway.stop(session, requester)
                : laneway.stop(session, requester, seen.get()).orElse(null);
        if (stopped == null) {
            return new Aborted(true, false, List.of(), true, "the run has changed, or a newer message waits");
        }
        List<String> runIds =
                stopped.cancelled().stream().map(entry -> entry.message().id()).toList();
        return new Aborted(true, stopped.run() || stopped.subagents() > 0 || !runIds.isEmpty(), runIds, null, null);
    }

    private static Optional<Seen> seen(Params params) {
        Params seen = params.object("seen");
        return seen.node().isMissingNode() || seen.node().isNull()
                ? Optional.empty()
                : Optional.of(new Seen(seen.optionalText("runId").orElse(null), seen.number("newest")));
    }

    private CompletableFuture<SessionMethods.Found> command(Call call, String text) {
        String session = call.session("key");
        return submit(call, submission(call, session, text).build())
                .thenApply(admitted -> SessionMethods.found(call, session));
    }

    private static Mode patchedMode(Call call) {
        return call.params()
                .mode("queueMode")
                .orElseThrow(() -> Refusal.invalid(
                        "Only a session's queueMode can be changed. The model is set in the gateway's configuration."));
    }

    private static Submission.Builder submission(Call call, String session, String text) {
        return Submission.to(session, text)
                .route(Route.of(Identity.CHANNEL, session))
                .sender(call.identity().sender())
                .admin(call.identity().isAdmin());
    }

    private static Attachment attachment(Params file) {
        String name = file.optionalText("fileName").orElse("attachment");
        String content = file.optionalText("content").orElseThrow(() -> Params.missing("An attachment's content"));
        Matcher dataUrl = DATA_URL.matcher(content);
        boolean isDataUrl = dataUrl.lookingAt();
        String type = file.optionalText("mimeType")
                .filter(declared -> !declared.isBlank())
                .orElse(isDataUrl && !dataUrl.group(1).isEmpty() ? dataUrl.group(1) : "application/octet-stream");
        String base64 = isDataUrl ? content.substring(dataUrl.end()) : content;
        if (base64.isBlank()) {
            throw Refusal.invalid("The attachment " + Refusal.quote(name) + " is empty.");
        }
        try {
            // The base64 command wraps its lines.
            return Attachment.of(
                    name,
                    type,
                    Base64.getDecoder().decode(base64.replace("\r", "").replace("\n", "")));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("The content of the attachment " + Refusal.quote(name) + " is not base64.");
        }
    }

    private static Acknowledgement acknowledgement(String runId, String status) {
        return new Acknowledgement(runId, status, null, null, null);
    }

    record Acknowledgement(
            String runId,
            String status,
            @Nullable String summary,
            @Nullable StateJson state,
            @Nullable ReplyJson message) {}

    private record Aborted(
            boolean ok,
            boolean aborted,
            List<String> runIds,
            @Nullable Boolean changed,
            @Nullable String reason) {}
}
