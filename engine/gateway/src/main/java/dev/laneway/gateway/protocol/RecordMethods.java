package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.Records;
import dev.laneway.core.api.Trace;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionSummary;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The admin's methods for the past: traces, and the export and erasure of sessions. */
final class RecordMethods {
    private static final int EXPORT_CHARACTERS = 1 << 20;

    private final Laneway laneway;
    private final Timeline timeline;
    private final Audience audience;

    RecordMethods(Laneway laneway, Timeline timeline, Audience audience) {
        this.laneway = laneway;
        this.timeline = timeline;
        this.audience = audience;
    }

    void addTo(Methods methods) {
        methods.forAdmin("trace", call -> trace(call.params()));
        methods.forAdmin("sessions.export", methods.large(this::export));
        methods.forAdmin("sessions.delete", this::delete);
    }

    private Traces trace(Params params) {
        Records records = laneway.records();
        if (params.optionalNumber("number").isPresent()) {
            return new Traces(
                    records.trace(params.number("number")).map(TraceJson::of).stream()
                            .toList(),
                    List.of());
        }
        String channel =
                params.optionalText("channel").orElseThrow(() -> Params.missing("number, or channel with senderId,"));
        String sender = params.text("senderId");
        return new Traces(
                records.traces(channel, sender, params.limit(10, 100)).stream()
                        .map(TraceJson::of)
                        .toList(),
                records.turnedAway(channel, sender).stream()
                        .map(TurnedAwayJson::of)
                        .toList());
    }

    private Export export(Call call) {
        String key = key(call);
        if (laneway.session(key).isEmpty()) {
            throw Refusal.invalid("There is no session " + Refusal.quote(key) + ".");
        }
        long after = Math.max(0, call.params().optionalNumber("cursor").orElse(0L));
        List<HistoryItem> items =
                laneway.records().export(key, after, call.params().limit(1000, 1000), EXPORT_CHARACTERS);
        return new Export(
                items.stream().map(RecordMethods::line).toList(),
                items.isEmpty() ? null : Long.toString(items.getLast().number()));
    }

    private Deleted delete(Call call) {
        Params params = call.params();
        boolean byKey = params.optionalText("key").isPresent();
        if (byKey == params.optionalText("channel").isPresent()) {
            throw Refusal.invalid("Give either key, or channel with senderId.");
        }
        if (byKey) {
            params.optionalNumber("seenLast").ifPresent(seen -> requireLastMessage(key(call), seen));
        }
        Records.Erased erased = byKey
                ? laneway.records().erase(key(call))
                : laneway.records().eraseSender(params.text("channel"), params.text("senderId"));
        // The timeline has excerpts, and must have heard of the runs that were stopped before it drops them.
        laneway.eventsDelivered().join();
        timeline.forget(Set.copyOf(erased.sessions()));
        audience.changed();
        return new Deleted(
                !erased.sessions().isEmpty(),
                erased.sessions(),
                erased.remaining(),
                erased.messages(),
                erased.replies(),
                erased.warnings());
    }

    /** @param seen the number of the last message from a person, or zero if there was none */
    private void requireLastMessage(String key, long seen) {
        if (laneway.records()
                .summary(key)
                .flatMap(SessionSummary::lastSender)
                .filter(last -> last.message() != seen)
                .isPresent()) {
            throw Refusal.changed("Somebody has written in this session since.");
        }
    }

    /** A full key counts as it is, so that the sessions of an agent that has been removed can be reached too. */
    private String key(Call call) {
        String typed = call.params().text("key").strip();
        return typed.startsWith("agent:") ? typed : call.session("key");
    }

    private static Object line(HistoryItem item) {
        return switch (item) {
            case HistoryItem.Asked(Entry entry) -> MessageLine.of(entry);
            case HistoryItem.Said(StoredReply reply) ->
                new ReplyLine(
                        "reply", reply.number(), reply.at(), Wire.id(reply.kind()), reply.aboutId(), reply.text());
        };
    }

    private record Traces(List<TraceJson> messages, List<TurnedAwayJson> turnedAway) {}

    private record TraceJson(
            long number,
            String id,
            String sessionKey,
            String channel,
            String senderId,
            String sender,
            String text,
            String state,
            @Nullable String reasonCode,
            String verdict,
            List<StepJson> steps) {
        static TraceJson of(Trace trace) {
            Message message = trace.entry().message();
            return new TraceJson(
                    message.number(),
                    message.id(),
                    message.session(),
                    message.route().channel(),
                    message.sender().id(),
                    message.sender().name(),
                    message.content().excerpt(Wire.EXCERPT_LENGTH),
                    trace.entry().state().id(),
                    StateJson.code(trace.entry().progress().why()),
                    trace.verdict(),
                    trace.steps().stream()
                            .map(step -> new StepJson(
                                    step.at().toEpochMilli(), step.kind(), step.words(), Wire.unlessEmpty(step.by())))
                            .toList());
        }
    }

    private record StepJson(
            long at, String kind, String text, @Nullable String by) {}

    private record TurnedAwayJson(
            String channel,
            String chat,
            String cause,
            String reason,
            long count,
            long firstAt,
            long lastAt,
            String lastId) {
        static TurnedAwayJson of(TurnedAway line) {
            return new TurnedAwayJson(
                    line.channel(),
                    line.chat(),
                    Wire.id(line.cause()),
                    line.cause().words(),
                    line.count(),
                    line.first().toEpochMilli(),
                    line.last().toEpochMilli(),
                    line.lastId());
        }
    }

    private record Export(List<Object> items, @Nullable String nextCursor) {}

    private record MessageLine(
            String type,
            long number,
            long at,
            String id,
            String role,
            String channel,
            String chat,
            @Nullable String thread,
            String senderId,
            String sender,
            String state,
            @Nullable String reason,
            String text,
            @Nullable List<StateJson.File> attachments) {
        static MessageLine of(Entry entry) {
            Message message = entry.message();
            return new MessageLine(
                    "message",
                    message.number(),
                    message.admittedAt(),
                    message.id(),
                    Wire.id(message.origin().role()),
                    message.route().channel(),
                    message.route().chat(),
                    message.route().thread(),
                    message.sender().id(),
                    message.sender().name(),
                    entry.state().id(),
                    Wire.unlessEmpty(entry.progress().reason()),
                    message.text(),
                    StateJson.files(message));
        }
    }

    private record ReplyLine(String type, long number, long at, String kind, String aboutId, String text) {}

    private record Deleted(
            boolean deleted,
            List<String> sessions,
            List<String> remaining,
            long messages,
            long replies,
            List<String> warnings) {}
}
