package dev.laneway.core.internal.question;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.api.OpenQuestions;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.EngineEvent.QuestionClosed.Outcome;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Requester;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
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
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The open questions of all shards. No method blocks.
 *
 * <p>They are only in memory, and their ids are random, so an answer from before a restart names no question after it. An
 * answer without an id counts only where the whole question has been shown.
 */
@Singleton
public final class Questions implements OpenQuestions {
    /** Without the letters and digits that look alike. */
    private static final String ID_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final int ID_LENGTH = 6;
    private static final int REMEMBERED = 1000;

    private final Timekeeper time;
    private final EventStream events;
    private final Secrets secrets;
    private final Map<String, Asked> open = new LinkedHashMap<>();
    private final SequencedMap<String, Closed> closed = new LinkedHashMap<>();
    private volatile boolean hasChannels = true;

    @Inject
    public Questions(Timekeeper time, EventStream events, Secrets secrets) {
        this.secrets = secrets;
        this.time = time;
        this.events = events;
    }

    /** This engine starts no channel, so nobody in a channel's chat can be asked. */
    public void withoutChannels() {
        hasChannels = false;
    }

    public boolean hasChannels() {
        return hasChannels;
    }

    /**
     * Opens a question. The caller has yet to show it.
     *
     * @param owners who may answer besides the admins; with none, it is a question for an admin
     */
    public synchronized Asked open(Question question, Message about, Set<String> owners) {
        Instant now = Instant.ofEpochMilli(time.wallClock());
        OpenQuestion view = new OpenQuestion(
                newId(),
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

    /** The question's reply is stored in a session whose people read events. */
    public void shown(String id, String session) {
        shownAt(id, placeOf(session));
    }

    /** A channel has taken the question's last chunk. */
    public void shown(String id, Route route) {
        shownAt(id, placeOf(route));
    }

    private synchronized void shownAt(String id, String place) {
        Asked asked = open.get(id);
        if (asked != null) {
            asked.shownAt.add(place);
        }
    }

    public synchronized boolean isShownAt(Route route) {
        String place = placeOf(route);
        return open.values().stream().anyMatch(asked -> asked.shownAt.contains(place));
    }

    /** The run no longer waits. Does nothing to a question that is decided. */
    public void withdraw(Asked asked) {
        giveUp(asked, Outcome.WITHDRAWN, "The run ended before anybody answered.");
    }

    @Override
    public synchronized boolean dismiss(String id, Requester requester) {
        Asked asked = open.get(id);
        boolean may = asked != null && asked.mayBeAnsweredBy(requester);
        if (asked != null && may) {
            giveUp(asked, Outcome.DENIED, "Nobody is there to answer.");
        }
        return may;
    }

    @Override
    public synchronized List<OpenQuestion> list() {
        return open.values().stream().map(asked -> asked.view).toList();
    }

    @Override
    public synchronized Optional<OpenQuestion> find(String id) {
        return Optional.ofNullable(open.get(id)).map(asked -> asked.view);
    }

    /**
     * Takes an answer if it counts, and returns what its sender is to be told.
     *
     * @param id as it was typed; null for the one question that waits in the sender's chat
     */
    public synchronized String answer(Respondent from, @Nullable String id, Response response) {
        for (Closed earlier : closed.values()) {
            if (earlier.commandKey.equals(from.commandKey())) {
                return earlier.reply;
            }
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

    private String answerHere(Respondent from, Response response) {
        Set<String> here = Set.of(placeOf(from.session()), placeOf(from.route()));
        List<Asked> shown = open.values().stream()
                .filter(asked -> !Collections.disjoint(asked.shownAt, here))
                .toList();
        if (shown.isEmpty()) {
            return "No question is waiting here."
                    + closed.reversed().values().stream()
                            .filter(earlier -> !Collections.disjoint(earlier.shownAt, here))
                            .findFirst()
                            .map(earlier -> " " + earlier.refusal())
                            .orElse("");
        }
        List<Asked> own = shown.stream()
                .filter(asked -> asked.mayBeAnsweredBy(from.requester()))
                .toList();
        if (own.size() > 1) {
            return "Several questions are waiting, so add the id of one: "
                    + own.stream().map(asked -> asked.view.id()).collect(Collectors.joining(", ")) + ".";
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

    /** An id grants nothing, so it need only be unlike those of earlier processes. */
    private String newId() {
        String id = ThreadLocalRandom.current()
                .ints(ID_LENGTH, 0, ID_CHARACTERS.length())
                .mapToObj(index -> ID_CHARACTERS.substring(index, index + 1))
                .collect(Collectors.joining());
        return open.containsKey(id) || closed.containsKey(id) ? newId() : id;
    }

    private static String placeOf(String session) {
        return Keys.join("session", session);
    }

    private static String placeOf(Route route) {
        return Keys.join("chat", Keys.ofChat(route));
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
