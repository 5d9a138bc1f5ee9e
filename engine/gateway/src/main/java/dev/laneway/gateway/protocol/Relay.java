package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.time.Timekeeper;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns the engine's events into the chat events of the protocol. It remembers only sessions with open messages. */
final class Relay {
    private static final Set<MessageState> TOLD_BY_NOTICE =
            Set.of(MessageState.FAILED, MessageState.DROPPED, MessageState.REJECTED);

    private final Laneway laneway;
    private final Audience audience;
    private final Timekeeper time;
    private final Map<String, SessionFeed> feeds = new HashMap<>();

    /** Of the last run to end or command to be answered. The outcomes that it explains follow it directly. */
    private String lastText = "";

    Relay(Laneway laneway, Audience audience, Timekeeper time) {
        this.laneway = laneway;
        this.audience = audience;
        this.time = time;
    }

    /** Call it after subscribing. Events wait meanwhile, so no message can end between being read and being noted. */
    synchronized void restore() {
        laneway.busySessions("", Integer.MAX_VALUE)
                .forEach(view -> view.open().forEach(status -> feed(view.key()).restored(status)));
    }

    synchronized void accept(EngineEvent.OfSession event) {
        String session = event.session();
        switch (event) {
            case EngineEvent.RunDeferred deferred -> {}
            case EngineEvent.MessageChanged(MessageStatus status) ->
                feed(session).changed(status, lastText);
            case EngineEvent.QueueMoved moved -> feed(session).moved(moved.waiting());
            case EngineEvent.RunStarted started -> feed(session).started(started.lead());
            case EngineEvent.RunText text -> feed(session).wrote(text.keep(), text.text());
            case EngineEvent.RunActivity activity -> tell(activity);
            case EngineEvent.RunEnded ended -> {
                lastText = ended.text();
                feed(session).ended();
            }
            case EngineEvent.Replied(Utterance utterance) -> said(utterance);
            case EngineEvent.SessionIdle idle ->
                audience.publish(
                        Outgoing.Subject.all(session), "session.idle", key -> new Payload().with("sessionKey", key));
            case EngineEvent.Diagnosed diagnosed -> {}
        }
        feeds.computeIfPresent(session, (key, feed) -> feed.isEmpty() ? null : feed);
    }

    private void said(Utterance utterance) {
        Message about = utterance.about();
        switch (utterance.kind()) {
            case COMMAND -> lastText = utterance.text();
            case NOTICE ->
                publish(
                        about.session(),
                        about.id(),
                        "session.notice",
                        notice -> notice.with("text", utterance.text()).with("repeatsOutcome", wasLost(about)));
            case ANSWER -> feed(about.session()).answered(about);
            case PARTIAL -> {}
        }
    }

    /** A notice comes before the outcome that it tells of, so only the store knows of that yet. */
    private boolean wasLost(Message message) {
        return laneway.message(message.number())
                .filter(entry -> TOLD_BY_NOTICE.contains(entry.state()))
                .isPresent();
    }

    private void tell(EngineEvent.RunActivity activity) {
        switch (activity.kind()) {
            case TOOL_STARTED, TOOL_ENDED, STATUS -> {
                feed(activity.session()).flushText();
                publish(
                        activity.session(),
                        activity.run().leadId(),
                        "run.activity",
                        told -> told.with("kind", Shapes.id(activity.kind())).with("name", activity.name()));
            }
            case MODEL_STARTED, MODEL_ENDED -> {}
        }
    }

    private void publish(String session, String runId, String event, UnaryOperator<Payload> fields) {
        audience.publish(new Outgoing.Subject(session, runId), event, key -> fields.apply(Shapes.about(key, runId)));
    }

    private SessionFeed feed(String session) {
        return feeds.computeIfAbsent(session, key -> new SessionFeed(audience, time, this));
    }
}
