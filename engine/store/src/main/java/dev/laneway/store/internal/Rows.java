package dev.laneway.store.internal;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Reads the engine's records from rows. */
public final class Rows {
    private static final int FIELDS_OF_A_FILE = 4;

    private Rows() {}

    /** A message with all of its text, from a row that has the column {@code whole}. */
    public static Entry whole(ResultSet row) throws SQLException {
        return entry(row, MessageText.of(row.getString(row.getLong("long_bytes") > 0 ? "whole" : "text")));
    }

    /**
     * A message whose text is left in the store.
     *
     * @param texts reads the whole text of the message with a number, later and on any thread
     */
    public static Entry waiting(ResultSet row, LongFunction<String> texts) throws SQLException {
        return entry(row, leftInStore(row, texts));
    }

    private static MessageText leftInStore(ResultSet row, LongFunction<String> texts) throws SQLException {
        long number = row.getLong("number");
        long longBytes = row.getLong("long_bytes");
        if (longBytes > 0) {
            return MessageText.stored(longBytes, row.getString("text"), () -> texts.apply(number));
        }
        MessageText text = MessageText.of(row.getString("text"));
        text.leaveToStore(() -> texts.apply(number));
        return text;
    }

    private static Entry entry(ResultSet row, MessageText text) throws SQLException {
        // These few values repeat in every message that is in memory.
        Route route = new Route(
                row.getString("channel").intern(),
                row.getString("account").intern(),
                row.getString("chat"),
                row.getString("thread"));
        Origin origin = new Origin(
                route,
                new Sender(row.getString("sender_id"), row.getString("sender_name")),
                TurnMessage.Role.valueOf(row.getString("role")),
                Set.copyOf(Keys.split(row.getString("owners"))),
                row.getBoolean("in_group"),
                row.getBoolean("via_outbox"));
        Content content = new Content(
                text,
                files(row.getString("files")),
                DetailsColumn.read(row.getString("details"), row.getString("album")));
        Handling handling = new Handling(
                Mode.valueOf(row.getString("mode")),
                row.getLong("debounce_ms"),
                List.copyOf(Keys.split(row.getString("lanes"))),
                row.getString("runtime"));
        Message message = new Message(
                row.getLong("number"),
                row.getString("id"),
                row.getString("session"),
                origin,
                content,
                handling,
                row.getLong("admitted_at"));
        String lead = row.getString("run_lead");
        MessageProgress progress = new MessageProgress(
                MessageState.valueOf(row.getString("state")),
                Via.valueOf(row.getString("via")),
                lead == null ? null : new RunId(row.getLong("run_number"), lead),
                reason(row),
                row.getInt("omitted"));
        return new Entry(message, progress);
    }

    private static Reason reason(ResultSet row) throws SQLException {
        Reason reason = Reason.Code.valueOf(row.getString("reason_code")).because(row.getString("reason"));
        return reason.equals(Reason.NONE) ? Reason.NONE : reason;
    }

    public static SessionRecord session(ResultSet row) throws SQLException {
        String mode = row.getString("mode");
        QueueOverride override = new QueueOverride(
                mode == null ? null : Mode.valueOf(mode),
                row.getObject("debounce_ms") == null ? null : Duration.ofMillis(row.getLong("debounce_ms")),
                row.getObject("cap") == null ? null : Integer.valueOf(row.getInt("cap")),
                row.getString("drop_strategy"));
        return new SessionRecord(
                row.getString("key"),
                row.getString("conversation"),
                row.getLong("since"),
                override,
                row.getLong("updated_at"));
    }

    /** From a key, its time, and the number, channel, sender's id and sender's name of a message or of none. */
    public static SessionSummary summary(ResultSet row) throws SQLException {
        long message = row.getLong(3);
        return new SessionSummary(
                row.getString(1),
                row.getLong(2),
                message == 0
                        ? Optional.empty()
                        : Optional.of(new SessionSummary.LastSender(
                                message, row.getString(4), new Sender(row.getString(5), row.getString(6)))));
    }

    public static RunRecord run(ResultSet row) throws SQLException {
        return new RunRecord(
                row.getString("session"),
                new RunId(row.getLong("number"), row.getString("lead")),
                row.getString("conversation"),
                row.getBoolean("live"),
                row.getInt("launches"),
                row.getInt("crashes"),
                row.getLong("deferred_at"));
    }

    public static StoredReply reply(ResultSet row) throws SQLException {
        String parts = row.getString("parts");
        return new StoredReply(
                row.getLong("number"),
                row.getString("session"),
                Utterance.Kind.valueOf(row.getString("kind")),
                row.getString("about_id"),
                parts == null
                        ? List.of(new ReplyPart.Text(row.getString("text")))
                        : Keys.split(parts).stream().map(Rows::part).toList(),
                row.getLong("at"));
    }

    static String parts(List<ReplyPart> parts) {
        return list(parts.stream()
                .map(part -> switch (part) {
                    case ReplyPart.Text(String text) -> Keys.join("text", text);
                    case ReplyPart.File(StoredFile file) -> "file:" + files(List.of(file));
                    case ReplyPart.Question(String id, String text, List<String> choices) ->
                        list(Stream.concat(Stream.of("question", id, text), choices.stream())
                                .toList());
                })
                .toList());
    }

    private static ReplyPart part(String stored) {
        List<String> fields = Keys.split(stored);
        return switch (fields.getFirst()) {
            case "text" -> new ReplyPart.Text(fields.get(1));
            case "file" -> new ReplyPart.File(file(fields, 1));
            case "question" -> new ReplyPart.Question(fields.get(1), fields.get(2), fields.subList(3, fields.size()));
            default -> throw new IllegalArgumentException("Not a kind of part: " + fields.getFirst());
        };
    }

    public static String list(Collection<String> items) {
        return Keys.join(items.toArray(String[]::new));
    }

    static String files(List<StoredFile> files) {
        if (files.isEmpty()) {
            return "";
        }
        return list(files.stream()
                .flatMap(file -> Stream.of(file.id(), file.name(), file.mediaType(), Long.toString(file.size())))
                .toList());
    }

    public static String firstOwner(String column) {
        return Keys.split(column).stream().min(Comparator.naturalOrder()).orElse("");
    }

    public static long fileBytes(String column) {
        return files(column).stream().mapToLong(StoredFile::size).sum();
    }

    private static List<StoredFile> files(String column) {
        List<String> fields = Keys.split(column);
        List<StoredFile> files = new ArrayList<>();
        for (int i = 0; i < fields.size(); i += FIELDS_OF_A_FILE) {
            files.add(file(fields, i));
        }
        return List.copyOf(files);
    }

    private static StoredFile file(List<String> fields, int at) {
        return new StoredFile(
                fields.get(at), fields.get(at + 1), fields.get(at + 2), Long.parseLong(fields.get(at + 3)));
    }

    /** A text that sorts after every key with this prefix, for a range that an index can serve. */
    public static String pastPrefix(String prefix) {
        return prefix + Character.toString(Character.MAX_CODE_POINT);
    }
}
