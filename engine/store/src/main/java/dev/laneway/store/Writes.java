package dev.laneway.store;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SQL of each {@link Change}. */
final class Writes {
    /** A text of more characters than this is kept in a table of its own. */
    private static final int INLINE_LENGTH = 1000;

    private static final int BEGINNING_LENGTH = 200;

    private static final String ADD_STEPS =
            "UPDATE messages SET steps = " + StepsColumn.EXTENDED + " WHERE number = ?2";
    private static final String MOVE = "UPDATE messages SET steps = " + StepsColumn.EXTENDED
            + ", open = ?, state = ?, via = ?, run_number = ?, run_lead = ?, reason = ?, omitted = ?, reason_code = ?"
            + " WHERE number = ?";

    private Writes() {}

    /** A message's steps go into the statement that writes it anyway, if there is one. */
    static void apply(Database db, List<Change> changes) throws SQLException {
        Map<Long, String> steps = StepsColumn.addedBy(changes);
        for (Change change : changes) {
            apply(db, change, steps);
        }
        for (Map.Entry<Long, String> rest : steps.entrySet()) {
            db.update(ADD_STEPS, rest.getValue(), rest.getKey());
        }
    }

    private static void apply(Database db, Change change, Map<Long, String> steps) throws SQLException {
        switch (change) {
            case Change.PutSession(SessionRecord session) -> putSession(db, session);
            case Change.RemoveSession(String key) -> {
                for (String index : List.of("open", "NOT open")) {
                    String messages = "FROM messages WHERE session = ? AND " + index;
                    db.update("DELETE FROM long_texts WHERE number IN (SELECT number " + messages + ")", key);
                    db.update("DELETE " + messages, key);
                }
                db.update("DELETE FROM replies WHERE session = ?", key);
                db.update("DELETE FROM sessions WHERE key = ?", key);
            }
            case Change.AddMessage(Entry entry) -> addMessage(db, entry, steps.remove(entry.number()));
            case Change.MoveMessage(Entry entry) -> moveMessage(db, entry, steps.remove(entry.number()));
            case Change.AddStep gathered -> {}
            case Change.RemoveItem(long number) -> {
                if (db.update("DELETE FROM messages WHERE number = ? AND NOT open", number) > 0) {
                    db.update("DELETE FROM long_texts WHERE number = ?", number);
                } else {
                    db.update("DELETE FROM replies WHERE number = ?", number);
                }
            }
            case Change.EndConversation end -> {
                String past = Rows.pastPrefix(end.spaces());
                db.update(
                        "UPDATE OR REPLACE space_values SET space = ? || space WHERE space >= ? AND space < ?",
                        Keys.ended(""),
                        end.spaces(),
                        past);
                db.update("DELETE FROM space_logs WHERE space >= ? AND space < ?", end.spaces(), past);
            }
            case Change.AmendMessage amend -> amendMessage(db, amend.after());
            case Change.AddReply(StoredReply reply) -> addReply(db, reply);
            case Change.PutRun(RunRecord run) ->
                db.update(
                        "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        run.session(),
                        run.id().number(),
                        run.id().leadId(),
                        run.conversation(),
                        run.live(),
                        run.launches(),
                        run.crashes(),
                        run.deferredAt());
            case Change.RemoveRun(String session) -> db.update("DELETE FROM runs WHERE session = ?", session);
            case Change.MarkSeen(String key, long number, long at) ->
                db.update("INSERT OR REPLACE INTO seen (key, number, at) VALUES (?, ?, ?)", key, number, at);
            case Change.ForgetSeen(long before, int limit) ->
                db.update(
                        "DELETE FROM seen WHERE at < ? AND position IN (SELECT position FROM seen ORDER BY position LIMIT ?)",
                        before,
                        limit);
            case Change.AddFile(String id) -> db.update("INSERT OR IGNORE INTO kept_files VALUES (?)", id);
            case Change.RemoveFile(String id) -> db.update("DELETE FROM kept_files WHERE id = ?", id);
            case Change.PutValue(String space, String key, String value) ->
                db.update(
                        "INSERT INTO space_values VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
                        space,
                        key,
                        value);
            case Change.RemoveValue(String space, String key) ->
                db.update("DELETE FROM space_values WHERE space = ? AND key = ?", space, key);
            case Change.AppendLog(String space, long index, String entry) ->
                db.update("INSERT OR REPLACE INTO space_logs VALUES (?, ?, ?)", space, index, entry);
            case Change.RemoveSpaces(String prefix) -> {
                db.update("DELETE FROM space_values WHERE space >= ? AND space < ?", prefix, Rows.pastPrefix(prefix));
                db.update("DELETE FROM space_logs WHERE space >= ? AND space < ?", prefix, Rows.pastPrefix(prefix));
            }
        }
    }

    private static void putSession(Database db, SessionRecord session) throws SQLException {
        QueueOverride override = session.override();
        db.update(
                "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                session.key(),
                session.conversation(),
                session.since(),
                override.mode() == null ? null : override.mode().name(),
                override.debounce() == null
                        ? null
                        : Long.valueOf(override.debounce().toMillis()),
                override.cap(),
                override.drop(),
                session.updatedAt());
    }

    private static void addMessage(Database db, Entry entry, @Nullable String steps) throws SQLException {
        Message message = entry.message();
        MessageProgress progress = entry.progress();
        RunId run = progress.run();
        Origin origin = message.origin();
        PlacedText text = placeText(db, message);
        db.update(
                "INSERT OR REPLACE INTO messages VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                message.number(),
                !progress.state().isOutcome(),
                progress.state().name(),
                progress.via().name(),
                run == null ? null : Long.valueOf(run.number()),
                run == null ? null : run.leadId(),
                progress.reason(),
                progress.omittedBefore(),
                message.id(),
                message.session(),
                origin.route().channel(),
                origin.route().account(),
                origin.route().chat(),
                origin.route().thread(),
                origin.sender().id(),
                origin.sender().name(),
                origin.role().name(),
                Rows.list(origin.owners()),
                origin.group(),
                origin.viaOutbox(),
                message.mode().name(),
                message.handling().debounceMs(),
                Rows.list(message.handling().lanes()),
                message.handling().runtime(),
                message.admittedAt(),
                message.content().album(),
                Rows.files(message.content().files()),
                text.inRow(),
                text.longBytes(),
                progress.why().code().name(),
                DetailsColumn.write(message.content().details()),
                steps);
    }

    private static void amendMessage(Database db, Message message) throws SQLException {
        db.update("DELETE FROM long_texts WHERE number = ?", message.number());
        PlacedText text = placeText(db, message);
        db.update(
                "UPDATE messages SET text = ?, long_bytes = ?, files = ?, details = ? WHERE number = ?",
                text.inRow(),
                text.longBytes(),
                Rows.files(message.content().files()),
                DetailsColumn.write(message.content().details()),
                message.number());
    }

    private static PlacedText placeText(Database db, Message message) throws SQLException {
        String text = message.text();
        if (text.length() <= INLINE_LENGTH) {
            return new PlacedText(text, null);
        }
        db.update("INSERT OR REPLACE INTO long_texts VALUES (?, ?)", message.number(), text);
        return new PlacedText(
                Excerpts.oneLine(text, BEGINNING_LENGTH), message.content().textBytes());
    }

    private static void addReply(Database db, StoredReply reply) throws SQLException {
        boolean plain = reply.parts().size() == 1 && reply.parts().getFirst() instanceof ReplyPart.Text;
        db.update(
                "INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?, ?)",
                reply.number(),
                reply.session(),
                reply.kind().name(),
                reply.aboutId(),
                reply.at(),
                plain ? reply.text() : "",
                plain ? null : Rows.parts(reply.parts()));
    }

    private static void moveMessage(Database db, Entry entry, @Nullable String steps) throws SQLException {
        MessageProgress progress = entry.progress();
        RunId run = progress.run();
        db.update(
                MOVE,
                steps,
                !progress.state().isOutcome(),
                progress.state().name(),
                progress.via().name(),
                run == null ? null : Long.valueOf(run.number()),
                run == null ? null : run.leadId(),
                progress.reason(),
                progress.omittedBefore(),
                progress.why().code().name(),
                entry.number());
    }

    private record PlacedText(String inRow, @Nullable Long longBytes) {}
}
