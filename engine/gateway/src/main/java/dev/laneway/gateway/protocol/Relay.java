package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the engine's events into the chat events of the protocol. It relies on their order only within a session. Of a
 * waiting message it remembers two bits, since there may be a million.
 */
final class Relay {
    private static final Set<MessageState> TOLD_BY_NOTICE =
            Set.of(MessageState.FAILED, MessageState.DROPPED, MessageState.REJECTED);

    private final Laneway laneway;
    private final Audience audience;
    private final Timekeeper time;
    private final Positions positions;

    /** The open messages whose text and hold have been sent. */
    private final NumberSet introduced = new NumberSet();

    /** Those of them whose hold was followed by a delta that says why they wait. */
    private final NumberSet explained = new NumberSet();

    private final Map<String, RunFeed> runs = new HashMap<>();

    /** By session, a run that was cut after it had answered its lead, until a steer's ending has had the rest of its text. */
    private final Map<String, RunId> cutAfterAnswer = new HashMap<>();

    /** The open heartbeats that had something to say. Any other is never shown. */
    private final Set<Long> spoke = new HashSet<>();

    Relay(Laneway laneway, Audience audience, Timekeeper time) {
        this.laneway = laneway;
        this.audience = audience;
        this.time = time;
        positions = new Positions(time, this, this::tellState);
    }

    synchronized void accept(EngineEvent.OfSession event) {
        String session = event.session();
        switch (event) {
            case EngineEvent.MessageChanged(MessageStatus status) -> changed(status);
            case EngineEvent.QueueMoved moved -> positions.moved(session, moved.waiting());
            case EngineEvent.RunStarted started -> started(started);
            case EngineEvent.RunText text -> wrote(text);
            case EngineEvent.RunActivity activity -> tell(activity);
            case EngineEvent.RunDeferred deferred ->
                feed(session, deferred.run()).ifPresent(feed -> feed.deferred(deferred.why()));
            case EngineEvent.RunEnded ended ->
                feedOrNew(session, ended.run()).ended(ended.text(), ended.outcome() != MessageState.ANSWERED);
            case EngineEvent.Replied(Utterance utterance) -> said(utterance);
            case EngineEvent.SessionIdle idle -> {
                drop(session);
                audience.publish(Outgoing.Subject.all(session), "session.idle", key -> Map.of("sessionKey", key));
            }
            case EngineEvent.Diagnosed diagnosed -> {}
            case EngineEvent.HistoryDeleted deleted -> {}
            case EngineEvent.QuestionClosed closed -> closed(closed.question(), Wire.id(closed.outcome()));
        }
        if (!(event instanceof EngineEvent.RunText)) {
            audience.rowsChanged(session, event instanceof EngineEvent.HistoryDeleted);
        }
    }

    /** No delta follows a text whose beginning was missed, and none may take back what only the rows have shown. */
    private void wrote(EngineEvent.RunText text) {
        RunFeed feed = feed(text.session(), text.run()).orElse(null);
        if (feed == null || text.keep() != feed.length()) {
            audience.rowsChanged(text.session(), false);
        }
        if (feed != null) {
            feed.wrote(text.keep(), text.text());
        }
    }

    /** Events were missed, so nothing that is remembered here can be trusted. */
    synchronized void forget() {
        List.copyOf(runs.keySet()).forEach(this::drop);
        introduced.clear();
        explained.clear();
        spoke.clear();
        cutAfterAnswer.clear();
        positions.forget();
    }

    private void changed(MessageStatus status) {
        Message message = status.message();
        RunFeed feed = runs.get(message.session());
        if (feed != null && status.progress().via() == Via.STEER) {
            feed.flush();
        }
        positions.changed(status);
        tellState(status);
        if (status.state().isOutcome()) {
            introduced.remove(message.number());
            end(status, feed != null && feed.run().number() == message.number() ? feed : null);
            explained.remove(message.number());
        }
    }

    /** @param led the run that the message led, if any */
    private void end(MessageStatus status, @Nullable RunFeed led) {
        Message message = status.message();
        if (led != null) {
            drop(message.session());
            if (led.wasCut() && status.state() == MessageState.ANSWERED) {
                cutAfterAnswer.put(message.session(), led.run());
            }
        }
        if (isHeartbeat(message) && !spoke.remove(message.number())) {
            return;
        }
        boolean held = status.progress().via() != Via.COMMAND && !isHeartbeat(message);
        int seq = !held ? 1 : led == null ? deltasBeforeRun(message.number()) + 1 : led.nextSequence();
        String text = lastText(status, led);
        audience.publishByReader(
                subject(message), "chat", reader -> EndingJson.of(reader, seq, status.entry(), text, time.wallClock()));
    }

    /** A command has its reply and a lead its run's text. What an answered lead does not get goes to the first steer. */
    private String lastText(MessageStatus status, @Nullable RunFeed led) {
        Message message = status.message();
        RunId run = status.progress().run();
        if (status.progress().via() == Via.COMMAND || (run != null && run.number() == message.number())) {
            return led == null || status.state() == MessageState.ANSWERED ? status.answer() : led.finalText();
        }
        if (status.state() == MessageState.ANSWERED
                || message.isSummary()
                || !cutAfterAnswer.remove(message.session(), run)) {
            return "";
        }
        try {
            return laneway.unfinished(status.entry());
        } catch (StoreException unreadable) {
            // Clients must still hear of the outcome.
            return "";
        }
    }

    private void tellState(MessageStatus status) {
        Message message = status.message();
        if (isHeartbeat(message)) {
            return;
        }
        boolean first = introduced.add(message.number());
        audience.publishByReader(
                subject(message),
                "message.state",
                reader -> StateJson.of(reader, status, first ? textOf(message) : null));
        // A run that was resumed before anybody listened may have sent deltas already, and a hold must not follow them.
        RunFeed feed = runs.get(message.session());
        boolean streams = feed != null && feed.run().number() == message.number();
        if (first && status.progress().via() != Via.COMMAND && !streams) {
            audience.publish(subject(message), "chat", key -> DeltaJson.hold(key, message.id()));
        }
    }

    /** A long text is read from the store. If that fails, clients must still hear of the message. */
    private static String textOf(Message message) {
        try {
            return message.text();
        } catch (StoreException unreadable) {
            return message.content().excerpt(Wire.EXCERPT_LENGTH);
        }
    }

    private void started(EngineEvent.RunStarted started) {
        // A heartbeat's text may turn out to mean that there is nothing to say.
        if (!isHeartbeat(started.lead())) {
            feedOrNew(started.session(), started.run()).restarted();
        }
    }

    private void said(Utterance utterance) {
        Message about = utterance.about();
        switch (utterance.kind()) {
            case NOTICE -> {
                String question = QuestionJson.idIn(utterance.parts());
                if (question == null) {
                    notice(about, utterance.text());
                } else {
                    asked(about, question, utterance.text());
                }
            }
            case ANSWER -> {
                ReplyPart.files(utterance.parts()).forEach(file -> sent(about, file));
                if (isHeartbeat(about) && utterance.run() != null) {
                    spoke.add(about.number());
                }
            }
            case COMMAND, PARTIAL -> {}
        }
    }

    private void sent(Message about, StoredFile file) {
        feedLedBy(about).ifPresent(RunFeed::flush);
        audience.publish(subject(about), "run.file", key -> new Sent(key, about.id(), FileJson.of(file)));
    }

    private void asked(Message about, String id, String text) {
        Optional<RunFeed> feed = feedLedBy(about);
        feed.ifPresent(RunFeed::flush);
        audience.publish(subject(about), "session.notice", key -> new Notice(key, about.id(), text, false, id));
        laneway.questions().find(id).ifPresent(question -> {
            audience.publish(
                    subject(about), question.forAdmin(), "run.question", key -> QuestionJson.of(key, question));
            feed.ifPresent(live -> live.asked(text));
        });
    }

    private void closed(OpenQuestion question, String outcome) {
        audience.publish(
                new Outgoing.Subject(question.session(), question.messageId()),
                question.forAdmin(),
                "run.question.closed",
                key -> new Closed(key, question.messageId(), question.id(), outcome));
    }

    private Optional<RunFeed> feedLedBy(Message lead) {
        return feed(lead.session(), RunId.ledBy(lead));
    }

    private void notice(Message about, String text) {
        // A notice comes before the outcome that it tells of, so only the store knows of that yet.
        Optional<Entry> stored = stored(about);
        boolean lost =
                stored.filter(entry -> TOLD_BY_NOTICE.contains(entry.state())).isPresent();
        audience.publish(subject(about), "session.notice", key -> new Notice(key, about.id(), text, lost, null));
        boolean waits = stored.filter(entry -> entry.state() == MessageState.WAITING && entry.via() == Via.TURN)
                .isPresent();
        if (waits && introduced.contains(about.number()) && explained.add(about.number())) {
            audience.publish(
                    subject(about), "chat", key -> DeltaJson.waiting(key, about.id(), 2, text, time.wallClock()));
        }
    }

    /** Empty if the store cannot be read, since clients must still get the notice. */
    private Optional<Entry> stored(Message message) {
        try {
            return laneway.message(message.number());
        } catch (StoreException unreadable) {
            return Optional.empty();
        }
    }

    private void tell(EngineEvent.RunActivity activity) {
        switch (activity.kind()) {
            case TOOL_STARTED, TOOL_ENDED, STATUS -> {
                String runId = activity.run().leadId();
                feed(activity.session(), activity.run()).ifPresent(RunFeed::flush);
                audience.publish(
                        new Outgoing.Subject(activity.session(), runId),
                        "run.activity",
                        key -> new Activity(key, runId, Wire.id(activity.kind()), activity.name()));
            }
            case MODEL_STARTED, MODEL_ENDED -> {}
        }
    }

    private Optional<RunFeed> feed(String session, RunId run) {
        return Optional.ofNullable(runs.get(session)).filter(feed -> feed.run().equals(run));
    }

    private RunFeed feedOrNew(String session, RunId run) {
        return feed(session, run).orElseGet(() -> {
            drop(session);
            RunFeed feed = new RunFeed(audience, time, this, session, run, deltasBeforeRun(run.number()));
            runs.put(session, feed);
            return feed;
        });
    }

    private int deltasBeforeRun(long number) {
        return explained.contains(number) ? 2 : 1;
    }

    private void drop(String session) {
        cutAfterAnswer.remove(session);
        RunFeed feed = runs.remove(session);
        if (feed != null) {
            feed.cancel();
        }
    }

    private static boolean isHeartbeat(Message message) {
        return message.origin().isHeartbeat();
    }

    private static Outgoing.Subject subject(Message message) {
        return new Outgoing.Subject(message.session(), message.id());
    }

    private record Notice(
            String sessionKey,
            String runId,
            String text,
            boolean repeatsOutcome,
            @Nullable String questionId) {}

    private record Sent(String sessionKey, String runId, FileJson file) {}

    private record Closed(String sessionKey, String runId, String id, String outcome) {}

    private record Activity(String sessionKey, String runId, String kind, String name) {}
}
