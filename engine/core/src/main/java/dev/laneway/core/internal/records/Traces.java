package dev.laneway.core.internal.records;

import dev.laneway.core.api.Trace;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Via;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.TraceStep;
import dev.laneway.core.store.TraceStep.Kind;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Puts a message's trace into words. It reads a few rows by their keys, so the size of the store does not matter. */
final class Traces {
    private static final Set<Kind> OF_MESSAGE =
            EnumSet.of(Kind.FOLDED, Kind.FELL_BACK, Kind.STARTED, Kind.JOINED, Kind.ENDED);
    private static final Set<Kind> OF_DELIVERY =
            EnumSet.of(Kind.DELIVERED, Kind.UNDELIVERED, Kind.RETRIED, Kind.DISCARDED);

    private final Store store;
    private final Shards shards;
    private final Outbox outbox;
    private final Questions questions;

    @Inject
    Traces(Store store, Shards shards, Outbox outbox, Questions questions) {
        this.store = store;
        this.shards = shards;
        this.outbox = outbox;
        this.questions = questions;
    }

    Optional<Trace> of(long number) {
        return store.message(number).map(this::of);
    }

    private Trace of(Entry entry) {
        Message message = entry.message();
        List<TraceStep> recorded = stepsOf(entry);
        List<Trace.Step> steps = new ArrayList<>();
        long sentAt = message.content().details().sentAt();
        if (sentAt != 0) {
            steps.add(new Trace.Step(Instant.ofEpochMilli(sentAt), "sent", "sent, by its platform's clock", ""));
        }
        String admitted = entry.via() == Via.COMMAND
                ? "admitted as a command"
                : "admitted in the mode " + message.mode().id();
        steps.add(new Trace.Step(Instant.ofEpochMilli(message.admittedAt()), "admitted", admitted, ""));
        for (TraceStep step : recorded) {
            steps.add(new Trace.Step(
                    Instant.ofEpochMilli(step.at()),
                    step.kind().name().toLowerCase(Locale.ROOT),
                    words(entry, step),
                    step.kind() == Kind.ENDED ? step.detail() : ""));
        }
        return new Trace(entry, List.copyOf(steps), verdict(entry, recorded));
    }

    /** Its own steps, and what its run did once it had this message. */
    private List<TraceStep> stepsOf(Entry entry) {
        List<TraceStep> steps = new ArrayList<>(store.steps(entry.number()));
        RunId run = entry.progress().run();
        if (run == null || Math.abs(run.number()) == entry.number()) {
            return steps;
        }
        long takenAt = steps.stream()
                .filter(step -> step.kind() == Kind.STARTED || step.kind() == Kind.JOINED || step.kind() == Kind.ENDED)
                .mapToLong(TraceStep::at)
                .min()
                .orElse(0);
        Set<String> replies = new HashSet<>();
        for (TraceStep step : store.steps(Math.abs(run.number()))) {
            boolean isShared = OF_DELIVERY.contains(step.kind())
                    ? replies.contains(step.detail())
                    : !OF_MESSAGE.contains(step.kind()) && step.at() >= takenAt;
            if (isShared) {
                replies.add(step.detail());
                steps.add(step);
            }
        }
        // Within one commit, a reply comes before the outcome.
        steps.sort(Comparator.comparingLong(TraceStep::at)
                .thenComparing(step -> OF_DELIVERY.contains(step.kind()))
                .thenComparing(step -> step.kind() == Kind.ENDED));
        return steps;
    }

    private static String words(Entry entry, TraceStep step) {
        RunId run = entry.progress().run();
        String lead = run == null || run.number() == entry.number() ? "" : " of message " + run.number();
        return switch (step.kind()) {
            case FOLDED -> "cut to a line of a summary, because the queue was full";
            case FELL_BACK -> "left for a turn of its own, because the live run did not take it";
            case STARTED -> lead.isEmpty() ? "its run started" : "taken into the run" + lead;
            case JOINED -> "steered into the run" + lead;
            case DEFERRED -> "put off, because the agent was not available";
            case RESUMED -> "its run was resumed";
            case ENDED -> outcome(entry, step.detail());
            case REPLIED -> "reply " + step.detail() + " stored";
            case NOTIFIED -> "reply " + step.detail() + " stored: a notice or a question";
            case DELIVERED -> "reply " + step.detail() + " delivered";
            case UNDELIVERED -> "reply " + step.detail() + " given up on";
            case RETRIED -> "reply " + step.detail() + " retried by an operator";
            case DISCARDED -> "reply " + step.detail() + " discarded";
        };
    }

    private static String outcome(Entry ended, String by) {
        String who = switch (by) {
            case "" -> "";
            case Trace.OPERATOR -> " by an operator";
            case Trace.PLATFORM -> " by its deletion in the chat";
            default -> " by " + String.join(":", Keys.split(by));
        };
        String why =
                ended.state() == MessageState.ANSWERED || ended.progress().why().code() == Reason.Code.CANCELLED
                        ? ""
                        : ": " + ended.progress().reason();
        return ended.state().id() + who + why;
    }

    private String verdict(Entry entry, List<TraceStep> steps) {
        if (!entry.state().isOutcome()) {
            return "Not answered yet: " + standing(entry) + ".";
        }
        RunId run = entry.progress().run();
        if (entry.state() == MessageState.SUMMARIZED && run != null) {
            // The notice of a summary's failure names one of its lines.
            return "The queue was full, so the agent got one line about it. Of the run that had that line: "
                    + of(run.number()).map(Trace::verdict).orElse("nothing is kept.");
        }
        if (entry.state() != MessageState.ANSWERED) {
            String by = steps.stream()
                    .filter(step -> step.kind() == Kind.ENDED)
                    .map(TraceStep::detail)
                    .findAny()
                    .orElse("");
            String outcome = outcome(entry, by);
            return "Not answered, but " + outcome + (outcome.endsWith(".") ? "" : ".");
        }
        if (steps.isEmpty()) {
            return "Answered, before steps were recorded.";
        }
        List<String> replies = steps.stream()
                .filter(step -> step.kind() == Kind.REPLIED || OF_DELIVERY.contains(step.kind()))
                .map(TraceStep::detail)
                .filter(reply -> steps.stream()
                        .noneMatch(step ->
                                step.kind() == Kind.NOTIFIED && step.detail().equals(reply)))
                .distinct()
                .toList();
        if (replies.isEmpty()) {
            return "The agent ended its turn without a word.";
        }
        if (!entry.message().origin().viaOutbox()) {
            return "Answered. The answer is in the session's history, and goes through no channel.";
        }
        return replies.stream()
                .flatMap(reply -> trouble(reply, steps).stream())
                .findFirst()
                .map(trouble -> "Answered, but " + trouble)
                .orElse("Answered and delivered.");
    }

    private Optional<String> trouble(String reply, List<TraceStep> steps) {
        Kind last = steps.reversed().stream()
                .filter(step ->
                        OF_DELIVERY.contains(step.kind()) && step.detail().equals(reply))
                .map(TraceStep::kind)
                .findFirst()
                .orElse(Kind.REPLIED);
        if (last == Kind.DELIVERED) {
            return Optional.empty();
        }
        String what = switch (last) {
            case DISCARDED -> " was discarded.";
            case UNDELIVERED -> " could not be delivered, and can be retried.";
            default -> " waits in the outbox.";
        };
        return Optional.of(("reply " + reply + what + " " + outbox.problemOf(Long.parseLong(reply))).strip());
    }

    /** Only the session knows what an open message waits for. */
    private String standing(Entry stored) {
        SessionView session = shards.session(stored.message().session()).orElse(null);
        MessageStatus status = session == null
                ? null
                : session.open().stream()
                        .filter(open -> open.entry().number() == stored.number())
                        .findAny()
                        .orElse(null);
        if (session == null || status == null) {
            return "it is ending just now";
        }
        SessionView.ActiveRun run = session.run().orElse(null);
        if (status.progress().why().code() == Reason.Code.UNAVAILABLE) {
            return "it waits, because " + status.progress().reason();
        }
        if (session.missingRuntime().isPresent()) {
            return "it waits for the runtime " + session.missingRuntime().get() + ", which is not installed";
        }
        if (status.state() == MessageState.RUNNING) {
            return run == null ? "its run was cut, and waits to be resumed" : "its run " + doing(session, run);
        }
        if (run != null) {
            return (status.position() > 0
                            ? "it is number " + status.position() + " in the queue, behind"
                            : "it waits for")
                    + " the run of message " + run.id().number() + ", which " + doing(session, run);
        }
        return "it waits for its turn: for the quiet window, a lane or the agent's provider";
    }

    private String doing(SessionView session, SessionView.ActiveRun run) {
        return questions.list().stream()
                .filter(question -> question.session().equals(session.key()))
                .findFirst()
                .map(question -> "waits for the answer to question " + question.id())
                .orElse("is at work" + (run.activity().isEmpty() ? "" : ", in a " + run.activity()));
    }
}
