package dev.laneway.gateway.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A session's history as a chat shows it: each reply straight after the messages that it answers. */
final class ChatHistory {
    static final int MAX_CHARACTERS = 6 << 20;

    private final Reader reader;
    private final NavigableMap<Long, MessageStatus> messages = new TreeMap<>();
    private final List<StoredReply> replies = new ArrayList<>();
    private final List<StoredReply> files = new ArrayList<>();
    private final SessionView.@Nullable ActiveRun inFlight;

    /** The page has the stored items whose numbers are from this one to below {@code before}. */
    private final long from;

    private final long before;

    /**
     * @param stored the last items below {@code before}, read after the view; one more than the limit, or as many as spend
     *     the budget
     */
    ChatHistory(Reader reader, @Nullable SessionView view, List<HistoryItem> stored, long before, int limit) {
        this.reader = reader;
        this.before = before;
        boolean overLimit = stored.size() > limit;
        boolean olderExist = overLimit
                || stored.stream().mapToLong(item -> item.text().length()).sum() >= MAX_CHARACTERS;
        from = olderExist ? stored.get(overLimit ? 1 : 0).number() : 0;
        if (view != null) {
            view.open().forEach(this::add);
        }
        for (HistoryItem item : stored.subList(overLimit ? 1 : 0, stored.size())) {
            switch (item) {
                case HistoryItem.Asked(Entry entry) -> {
                    // Only the view knows a position, and that a steer has been handed over.
                    if (entry.state().isOutcome() || !messages.containsKey(entry.number())) {
                        add(new MessageStatus(entry, 0));
                    }
                }
                case HistoryItem.Said(StoredReply reply) -> add(reply);
            }
        }
        inFlight = view == null ? null : view.run().filter(this::isStillLive).orElse(null);
    }

    private void add(MessageStatus status) {
        messages.put(status.entry().number(), status);
    }

    /** Each file is an entry of its own. */
    private void add(StoredReply reply) {
        List<ReplyPart> rest = new ArrayList<>();
        for (ReplyPart part : reply.parts()) {
            if (part instanceof ReplyPart.File) {
                files.add(with(reply, List.of(part)));
            } else {
                rest.add(part);
            }
        }
        if (!rest.isEmpty()) {
            replies.add(with(reply, rest));
        }
    }

    private static StoredReply with(StoredReply reply, List<ReplyPart> parts) {
        return new StoredReply(reply.number(), reply.session(), reply.kind(), reply.aboutId(), parts, reply.at());
    }

    /** A heartbeat shows only by what it has to say. */
    private static boolean isShown(MessageStatus status) {
        return !status.message().origin().isHeartbeat();
    }

    private boolean isStillLive(SessionView.ActiveRun run) {
        MessageStatus lead = messages.get(run.id().number());
        return lead != null && isShown(lead) && !lead.state().isOutcome();
    }

    Page page() {
        return new Page(
                from == 0 ? null : Long.toString(from),
                lines().stream().map(Line::entry).toList());
    }

    @Nullable
    InFlightRun inFlightRun() {
        return inFlight == null
                ? null
                : new InFlightRun(
                        inFlight.id().leadId(),
                        Wire.unlessEmpty(earlier(inFlight)),
                        inFlight.text(),
                        Wire.unlessEmpty(inFlight.activity()));
    }

    /** What a run stored before it was resumed, since when its text has started afresh. */
    private String earlier(SessionView.ActiveRun run) {
        return replies.stream()
                .filter(reply ->
                        isOfRun(reply) && reply.aboutId().equals(run.id().leadId()))
                .map(StoredReply::text)
                .filter(text -> !run.text().contains(text))
                .collect(Collectors.joining("\n\n"));
    }

    PendingInputs pendingInputs() {
        List<Pending> waiting = messages.values().stream()
                .filter(ChatHistory::isShown)
                .filter(status -> status.state() == MessageState.WAITING || status.state() == MessageState.STEERING)
                .map(status -> pending(status.message()))
                .toList();
        return new PendingInputs(waiting.size(), waiting);
    }

    private List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        Map<String, Long> places = new HashMap<>();
        Map<String, Long> lastTakenBy = new HashMap<>();
        Map<String, String> leads = new HashMap<>();
        for (MessageStatus status : messages.values()) {
            // A summary has the negated number of its newest line, and is shown after that line.
            long place = Math.abs(status.entry().number());
            RunId run = status.progress().run();
            places.put(status.message().id(), place);
            if (run != null) {
                lastTakenBy.merge(run.leadId(), place, Math::max);
                leads.put(status.message().id(), run.leadId());
            }
            // A client takes a message that the first page does not list for one that has ended, and ignores its
            // outcome.
            boolean isListed = before == Long.MAX_VALUE || (place >= from && place < before);
            if (isShown(status) && isListed) {
                lines.add(new Line(place, status.message().isSummary() ? 1 : 0, asked(status, place < from)));
            }
        }
        for (StoredReply reply : joinedReplies()) {
            // A message that is not here is older than all that are.
            long place = isOfRun(reply)
                    ? lastTakenBy.getOrDefault(leads.getOrDefault(reply.aboutId(), reply.aboutId()), 0L)
                    : places.getOrDefault(reply.aboutId(), 0L);
            lines.add(new Line(place, reply.number() + 1, said(reply)));
        }
        for (StoredReply file : files) {
            // After the run's text. The sort keeps their own order.
            long place = lastTakenBy.getOrDefault(file.aboutId(), 0L);
            lines.add(new Line(place, Long.MAX_VALUE, said(file)));
        }
        lines.sort(Comparator.comparingLong(Line::place).thenComparingLong(Line::rank));
        return lines;
    }

    /** A run may store several messages, but clients saw it write one text. */
    private List<StoredReply> joinedReplies() {
        List<StoredReply> joined = new ArrayList<>();
        Map<String, List<StoredReply>> byRun = new HashMap<>();
        Map<String, String> cutSteers = firstSteersCutAfterAnAnswer();
        for (StoredReply reply : replies) {
            String steer = reply.kind() == Utterance.Kind.PARTIAL ? cutSteers.get(reply.aboutId()) : null;
            if (steer != null) {
                // As in their last events, the answered message has its answer alone, and the steer what came after it.
                joined.add(new StoredReply(
                        reply.number(), reply.session(), reply.kind(), steer, reply.parts(), reply.at()));
            } else if (!isOfRun(reply)) {
                joined.add(reply);
            } else if (inFlight == null || !inFlight.id().leadId().equals(reply.aboutId())) {
                byRun.computeIfAbsent(reply.aboutId(), run -> new ArrayList<>()).add(reply);
            }
        }
        for (List<StoredReply> parts : byRun.values()) {
            StoredReply last = parts.getLast();
            String text = parts.stream().map(StoredReply::text).collect(Collectors.joining("\n\n"));
            joined.add(with(last, List.of(new ReplyPart.Text(text))));
        }
        return joined;
    }

    /** Their ids, by the ids of their runs' leads. */
    private Map<String, String> firstSteersCutAfterAnAnswer() {
        Map<String, String> steers = new HashMap<>();
        for (MessageStatus status : messages.values()) {
            RunId run = status.progress().run();
            MessageStatus lead = run == null ? null : messages.get(run.number());
            if (lead != null
                    && lead.state() == MessageState.ANSWERED
                    && (status.state() == MessageState.CANCELLED || status.state() == MessageState.FAILED)) {
                steers.putIfAbsent(lead.message().id(), status.message().id());
            }
        }
        return steers;
    }

    private static boolean isOfRun(StoredReply reply) {
        return reply.kind() == Utterance.Kind.ANSWER || reply.kind() == Utterance.Kind.PARTIAL;
    }

    private Item asked(MessageStatus status, boolean excerpt) {
        Message message = status.message();
        return new Asked(
                message.origin().role() == TurnMessage.Role.USER ? "user" : "system",
                "message",
                excerpt ? message.content().excerpt(Wire.EXCERPT_LENGTH) : message.text(),
                Wire.onlyIf(excerpt),
                message.admittedAt(),
                StateJson.files(message),
                StateJson.of(reader, status),
                message.id() + ":user",
                new OpenClawId(String.valueOf(message.number()), null));
    }

    private static Item said(StoredReply reply) {
        FileJson file = ReplyPart.files(reply.parts()).stream()
                .findFirst()
                .map(FileJson::of)
                .orElse(null);
        return new Said(
                reply.kind() == Utterance.Kind.NOTICE ? "system" : "assistant",
                file == null ? Wire.id(reply.kind()) : "file",
                ReplyJson.parts(reply.text()),
                reply.at(),
                reply.aboutId(),
                Wire.onlyIf(reply.kind() == Utterance.Kind.COMMAND),
                file,
                QuestionJson.idIn(reply.parts()),
                file == null
                        ? new OpenClawId(String.valueOf(reply.number()), reply.aboutId())
                        : new OpenClawId(file.fileId(), null));
    }

    private static Pending pending(Message message) {
        return new Pending(
                String.valueOf(message.number()),
                message.id(),
                message.admittedAt(),
                "queued",
                new Excerpt("user", message.content().excerpt(Wire.EXCERPT_LENGTH)));
    }

    private record Line(long place, long rank, Item entry) {}

    /** @param nextCursor null if nothing is older */
    record Page(@Nullable String nextCursor, List<Item> entries) {}

    /** The protocol's {@code entry}. */
    sealed interface Item {}

    private record Asked(
            String role,
            String kind,
            String content,
            @Nullable Boolean excerpt,
            long timestamp,
            @Nullable List<StateJson.File> attachments,
            StateJson state,
            String idempotencyKey,
            @JsonProperty("__openclaw") OpenClawId openClaw)
            implements Item {}

    private record Said(
            String role,
            String kind,
            List<ReplyJson.Part> content,
            long timestamp,
            String runId,
            @Nullable Boolean command,
            @Nullable FileJson file,
            @Nullable String questionId,
            @JsonProperty("__openclaw") OpenClawId openClaw)
            implements Item {}

    /** By this, OpenClaw's terminal client knows an entry that it has already drawn. */
    private record OpenClawId(String id, @Nullable String runId) {}

    record InFlightRun(
            String runId,
            @Nullable String earlier,
            String text,
            @Nullable String activity) {}

    record PendingInputs(int total, List<Pending> items) {}

    record Pending(String id, String runId, long acceptedAt, String state, Excerpt message) {}

    record Excerpt(String role, String content) {}
}
