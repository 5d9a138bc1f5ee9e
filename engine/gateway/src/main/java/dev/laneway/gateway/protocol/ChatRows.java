package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Via;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One answer to {@code chat.rows}. Every row that a page shows is made here, from what the engine holds at this moment and
 * never from events, so a page that has been open for hours cannot differ from one that has just been loaded.
 */
final class ChatRows {
    private static final int USUAL = 200;
    private static final int MOST = 1000;

    private final Laneway laneway;
    private final Identity identity;
    private final String session;
    private final @Nullable SessionView view;
    private final StoredPage page;
    private final List<OpenQuestion> questions;
    private final Set<Long> steers;
    private final Map<Long, MessageStatus> messages = new TreeMap<>();
    private final List<StoredReply> replies = new ArrayList<>();

    static void addTo(Methods methods, Laneway laneway) {
        methods.blocking("chat.rows", methods.large(call -> answer(laneway, call)));
    }

    private static Answer answer(Laneway laneway, Call call) {
        String session = call.session("sessionKey");
        long from = Math.max(0, call.params().optionalNumber("from").orElse(0L));
        long before = call.params().optionalNumber("before").orElse(Long.MAX_VALUE);
        int limit = call.params().limit(USUAL, MOST);
        call.answerBeforeEventsOf(Outgoing.Subject.all(session));
        if (before == Long.MAX_VALUE) {
            // Before anything is read, so that each change is either in this answer or told after it.
            call.client().watch().begin(session);
        }
        // The view comes first: what has ended since is then in the stored page, and so in one of the two.
        SessionView view = laneway.session(session).orElse(null);
        StoredPage page = StoredPage.read(laneway, session, from, before, limit);
        return new ChatRows(laneway, call.identity(), session, view, page).toJson();
    }

    private ChatRows(Laneway laneway, Identity identity, String session, @Nullable SessionView view, StoredPage page) {
        this.laneway = laneway;
        this.identity = identity;
        this.session = session;
        this.view = view;
        this.page = page;
        questions = laneway.questions().list();
        steers = StateLabel.steersForLiveRun(view);
        if (view != null) {
            view.open().forEach(status -> messages.put(status.entry().number(), status));
        }
        for (HistoryItem item : page.items()) {
            switch (item) {
                case HistoryItem.Asked(Entry entry) -> {
                    // Only the view knows a position, and that a steer has been handed over.
                    if (entry.state().isOutcome() || !messages.containsKey(entry.number())) {
                        messages.put(entry.number(), new MessageStatus(entry, 0));
                    }
                }
                case HistoryItem.Said(StoredReply reply) -> replies.add(reply);
            }
        }
    }

    private Answer toJson() {
        List<RowJson> rows = new ArrayList<>();
        messages.values().stream().filter(this::isShown).map(this::asked).forEach(rows::add);
        replies.forEach(reply -> rows.addAll(said(reply)));
        return new Answer(
                identity.shownKey(session),
                view == null ? null : view.record().conversation(),
                rows,
                page.from(),
                page.hasOlder(),
                settledBelow(),
                liveRun(),
                laneway.settings(Identity.CHANNEL, session).mode().value().id(),
                questions.stream()
                        .filter(question -> identity.isAdmin()
                                && question.forAdmin()
                                && !question.session().equals(session))
                        .map(question -> QuestionJson.of(question.session(), question))
                        .toList());
    }

    /** A heartbeat shows only by what it has to say, and a summary by its lines. The latest page has all that is open. */
    private boolean isShown(MessageStatus status) {
        Message message = status.message();
        return !message.origin().isHeartbeat()
                && !message.isSummary()
                && (page.isLatest() || page.spans(message.number()));
    }

    /** No row below this number can change any more, short of a deletion. */
    private long settledBelow() {
        long lowest =
                page.items().isEmpty() ? page.from() : page.items().getLast().number() + 1;
        for (MessageStatus status : messages.values()) {
            if (!status.state().isOutcome()) {
                lowest = Math.min(lowest, Math.abs(status.entry().number()));
            }
        }
        for (StoredReply reply : replies) {
            if (openQuestionIn(reply) != null) {
                lowest = Math.min(lowest, reply.number());
            }
        }
        return lowest;
    }

    private @Nullable Run liveRun() {
        SessionView.ActiveRun run = view == null ? null : view.run().orElse(null);
        MessageStatus lead = run == null ? null : messages.get(run.id().number());
        if (run == null
                || lead == null
                || lead.state().isOutcome()
                || run.lead().origin().isHeartbeat()) {
            return null;
        }
        String activity = run.status().isEmpty() ? run.activity() : run.status();
        return new Run(run.id().leadId(), run.lead().admittedAt(), run.text(), Wire.unlessEmpty(activity));
    }

    private RowJson asked(MessageStatus status) {
        Entry entry = status.entry();
        Message message = status.message();
        boolean isPersons = message.origin().role() == TurnMessage.Role.USER;
        boolean isExcerpt = !page.spans(message.number());
        StateLabel shown = StateLabel.of(status, view, steers, identity.isAdmin());
        return new RowJson.Asked(
                keyOf(message),
                "message",
                message.number(),
                message.admittedAt(),
                message.id(),
                StateJson.takenBy(entry),
                Wire.onlyIf(entry.progress().why().equals(Reason.ANSWERED_BEFORE_STEER)),
                isExcerpt ? message.content().excerpt(Wire.EXCERPT_LENGTH) : message.text(),
                Wire.onlyIf(isExcerpt),
                StateJson.files(message),
                message.sender().name(),
                message.route().channel(),
                Wire.id(message.origin().role()),
                Reader.of(identity, session).wrote(message),
                Wire.onlyIf(isPersons && message.content().details().isFromAdmin()),
                message.mode().id(),
                Wire.id(entry.via()),
                entry.state().id(),
                Wire.unlessZero(status.position()),
                Wire.onlyIf(steers.contains(entry.number())),
                shown.label(),
                shown.note(),
                Wire.onlyIf(!entry.state().isOutcome()
                        && entry.via() != Via.STEER
                        && !entry.progress().hasAnswer()
                        && identity.requester().mayCancel(message)));
    }

    /** An id is unique only in its chat. A client's message goes by it even so, since its sender shows it before it has a number. */
    private String keyOf(Message message) {
        return message.route().equals(Route.of(Identity.CHANNEL, session))
                ? "message:" + message.id()
                : "number:" + message.number();
    }

    private List<RowJson> said(StoredReply reply) {
        List<RowJson> rows = new ArrayList<>();
        for (ReplyPart part : reply.parts()) {
            FileJson file = part instanceof ReplyPart.File sent ? FileJson.of(sent.file()) : null;
            OpenQuestion open = part instanceof ReplyPart.Question ? openQuestionIn(reply) : null;
            rows.add(new RowJson.Said(
                    "reply:" + reply.number() + ":" + rows.size(),
                    file != null ? "file" : part instanceof ReplyPart.Question ? "question" : Wire.id(reply.kind()),
                    reply.number(),
                    rows.size(),
                    reply.at(),
                    reply.aboutId(),
                    ReplyPart.asText(List.of(part)),
                    file,
                    QuestionJson.idIn(List.of(part)),
                    open == null ? null : QuestionJson.of(identity.shownKey(session), open),
                    Wire.onlyIf(open != null && (identity.isAdmin() || !open.forAdmin()))));
        }
        return rows;
    }

    private @Nullable OpenQuestion openQuestionIn(StoredReply reply) {
        String id = QuestionJson.idIn(reply.parts());
        return id == null
                ? null
                : questions.stream()
                        .filter(question ->
                                question.id().equals(id) && question.session().equals(session))
                        .findAny()
                        .orElse(null);
    }

    private record Run(
            String runId, long at, String text, @Nullable String activity) {}

    private record Answer(
            String sessionKey,
            @Nullable String sessionId,
            List<RowJson> rows,
            long from,
            boolean hasOlder,
            long settledBelow,
            @Nullable Run run,
            String mode,
            List<QuestionJson> questionsElsewhere) {}
}
