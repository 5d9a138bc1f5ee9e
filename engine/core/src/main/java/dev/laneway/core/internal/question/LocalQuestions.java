package dev.laneway.core.internal.question;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.EngineEvent.QuestionClosed.Outcome;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The open questions of this node's runs, and the rules for answering them. No method blocks.
 *
 * <p>They are only in memory, and an answer from before a restart names no question after it. An answer without an id counts
 * only where the whole question has been shown.
 */
@Singleton
final class LocalQuestions {
    private static final int REMEMBERED = 1000;

    private final Timekeeper time;
    private final EventStream events;
    private final Secrets secrets;
    private final Map<String, Asked> open = new LinkedHashMap<>();
    private final SequencedMap<String, Closed> closed = new LinkedHashMap<>();

    @Inject
    LocalQuestions(Timekeeper time, EventStream events, Secrets secrets) {
        this.secrets = secrets;
        this.time = time;
        this.events = events;
    }

    synchronized Asked open(Supplier<String> ids, Question question, Message about, Set<String> owners) {
        Instant now = Instant.ofEpochMilli(time.wallClock());
        OpenQuestion view = new OpenQuestion(
                Stream.generate(ids).filter(id -> !knows(id)).findFirst().orElseThrow(),
                about.session(),
                about.id(),
                Wording.visibleLine(secrets.mask(question.text())),
                Wording.visible(secrets.mask(question.details())),
                question.choices().stream()
                        .map(secrets::mask)
                        .map(Wording::visibleLine)
                        .toList(),
                owners.isEmpty(),
                now.plus(Question.PATIENCE));
        Asked asked = new Asked(view, now, owners);
        open.put(view.id(), asked);
        asked.expiry = time.after(
                Question.PATIENCE.toMillis(), () -> giveUp(asked, Outcome.EXPIRED, "Nobody answered within an hour."));
        return asked;
    }

    /** False if no such question is open here. */
    synchronized boolean shownAt(String id, String place) {
        Asked asked = open.get(id);
        if (asked != null) {
            asked.shownAt.add(place);
        }
        return asked != null;
    }

    synchronized boolean isShownAt(String place) {
        return open.values().stream().anyMatch(asked -> asked.shownAt.contains(place));
    }

    void withdraw(Asked asked) {
        giveUp(asked, Outcome.WITHDRAWN, "The run ended before anybody answered.");
    }

    synchronized boolean dismiss(String id, Requester requester) {
        Asked asked = open.get(id);
        boolean may = asked != null && asked.mayBeAnsweredBy(requester);
        if (asked != null && may) {
            giveUp(asked, Outcome.DENIED, "Nobody is there to answer.");
        }
        return may;
    }

    synchronized List<OpenQuestion> list() {
        return open.values().stream().map(asked -> asked.view).toList();
    }

    synchronized Optional<OpenQuestion> find(String id) {
        return Optional.ofNullable(open.get(id)).map(asked -> asked.view);
    }

    /** What an answer would find here. It changes nothing. */
    synchronized Match match(Respondent from, @Nullable String id) {
        String name = id == null ? null : id.toLowerCase(Locale.ROOT);
        List<Asked> named = name == null
                ? shownTo(from)
                : Optional.ofNullable(open.get(name)).stream().toList();
        return new Match(
                replyTo(from).orElse(null),
                named.stream()
                        .map(asked -> new Match.Open(
                                asked.view.id(), asked.view.session(), asked.mayBeAnsweredBy(from.requester())))
                        .toList(),
                name == null ? lastClosedAt(from).isPresent() : closed.containsKey(name));
    }

    synchronized String answer(Respondent from, @Nullable String id, Response response) {
        Optional<String> repeated = replyTo(from);
        if (repeated.isPresent()) {
            return repeated.get();
        }
        if (id == null) {
            return answerHere(from, response);
        }
        String name = id.toLowerCase(Locale.ROOT);
        Asked asked = open.get(name);
        if (asked != null) {
            return decide(asked, from, response);
        }
        Closed earlier = closed.get(name);
        return earlier != null
                ? earlier.refusal()
                : "No open question has that id, so nothing changed. After a restart, a question is asked again under a new id.";
    }

    private Optional<String> replyTo(Respondent from) {
        return closed.values().stream()
                .filter(earlier -> earlier.commandKey.equals(from.commandKey()))
                .findFirst()
                .map(Closed::reply);
    }

    private List<Asked> shownTo(Respondent from) {
        return open.values().stream()
                .filter(asked -> !Collections.disjoint(asked.shownAt, from.places()))
                .toList();
    }

    private Optional<Closed> lastClosedAt(Respondent from) {
        return closed.reversed().values().stream()
                .filter(earlier -> !Collections.disjoint(earlier.shownAt, from.places()))
                .findFirst();
    }

    private String answerHere(Respondent from, Response response) {
        List<Asked> shown = shownTo(from);
        if (shown.isEmpty()) {
            return "No question is waiting here."
                    + lastClosedAt(from).map(earlier -> " " + earlier.refusal()).orElse("");
        }
        List<Asked> own = shown.stream()
                .filter(asked -> asked.mayBeAnsweredBy(from.requester()))
                .toList();
        if (own.size() > 1) {
            return askForId(own.stream().map(asked -> asked.view.id()).toList());
        }
        Asked asked = (own.isEmpty() ? shown : own).getFirst();
        // Platforms count in whole seconds.
        if (from.sentAt() != null && from.sentAt().isBefore(asked.askedAt.truncatedTo(ChronoUnit.SECONDS))) {
            return "That was sent before question " + asked.view.id()
                    + " was asked, so it does not count. Answer again, with the id.";
        }
        return decide(asked, from, response);
    }

    private String decide(Asked asked, Respondent from, Response response) {
        String id = asked.view.id();
        if (!asked.mayBeAnsweredBy(from.requester())) {
            return "Only " + (asked.view.forAdmin() ? "an admin" : "the person who was asked, or an admin,")
                    + " can answer question " + id + ".";
        }
        int choices = asked.view.choices().size();
        String key = from.commandKey();
        return switch (response) {
            case Response.Deny deny ->
                close(asked, Outcome.DENIED, new Decision.Denied("A person said no."), key, "Denied.");
            case Response.Approve approve
            when choices == 0 -> close(asked, Outcome.APPROVED, new Decision.Approved(from.sender()), key, "Approved.");
            case Response.Choose(int number)
            when number >= 1 && number <= choices ->
                close(
                        asked,
                        Outcome.CHOSEN,
                        new Decision.Chosen(number - 1, from.sender()),
                        key,
                        "Chose " + number + ".");
            case Response.Approve approve -> howToAnswer(id, choices);
            case Response.Choose choose -> howToAnswer(id, choices);
        };
    }

    static String askForId(List<String> ids) {
        return "Several questions are waiting, so add the id of one: " + String.join(", ", ids) + ".";
    }

    private static String howToAnswer(String id, int choices) {
        return choices == 0
                ? "Question " + id + " has no choices. Answer `/approve " + id + "` or `/deny " + id + "`."
                : "Question " + id + " needs a choice. Answer `/choose " + id + " N`, with N from 1 to " + choices
                        + ".";
    }

    private synchronized void giveUp(Asked asked, Outcome outcome, String reason) {
        if (!asked.decision.isDone()) {
            close(asked, outcome, new Decision.Denied(reason), "", "");
        }
    }

    @CanIgnoreReturnValue
    private String close(Asked asked, Outcome outcome, Decision decision, String commandKey, String reply) {
        String id = asked.view.id();
        open.remove(id);
        asked.expiry.cancel();
        closed.put(id, new Closed(id, outcome, asked.shownAt, commandKey, reply));
        if (closed.size() > REMEMBERED) {
            closed.pollFirstEntry();
        }
        events.publish(new EngineEvent.QuestionClosed(asked.view, outcome));
        asked.decision.complete(decision);
        return reply;
    }

    private boolean knows(String id) {
        return open.containsKey(id) || closed.containsKey(id);
    }

    /** The key is that of the answer that closed it, or empty if none did. */
    private record Closed(String id, Outcome outcome, Set<String> shownAt, String commandKey, String reply) {
        String refusal() {
            return "Question " + id
                    + switch (outcome) {
                        case APPROVED -> " was already approved.";
                        case CHOSEN -> " was already answered.";
                        case DENIED -> " was already denied.";
                        case EXPIRED -> " had no answer within an hour, so it was denied.";
                        case WITHDRAWN -> " was withdrawn, because its run no longer waits for it.";
                    };
        }
    }
}
