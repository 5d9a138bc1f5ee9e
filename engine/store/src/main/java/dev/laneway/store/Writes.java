package dev.laneway.store;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.StoreException;
import dev.laneway.store.internal.RowValues;
import dev.laneway.store.internal.RowValues.PlacedText;
import dev.laneway.store.internal.Rows;
import dev.laneway.store.internal.StepsColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SQL of each {@link Change}. */
final class Writes {
    /** The column {@code steps} with the lines in the parameter {@code ?1} at its end, unless it has them. */
    private static final String EXTENDED = "CASE WHEN ?1 IS NULL OR instr(steps, ?1) THEN steps"
            + " ELSE substr(rtrim(ifnull(steps, ''), char(10)) || ?1, -%d) END".formatted(StepsColumn.LENGTH);

    private static final String ADD_STEPS = "UPDATE messages SET steps = " + EXTENDED + " WHERE number = ?2";
    private static final String MOVE = "UPDATE messages SET steps = " + EXTENDED
            + ", open = ?, state = ?, via = ?, run_number = ?, run_lead = ?, reason = ?, omitted = ?, reason_code = ?"
            + " WHERE number = ?";

    private static final String MARK_SEEN = """
            INSERT INTO seen (key, number, at) VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET at = ?3 WHERE number = ?2""";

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
            case Change.PutSession(SessionRecord session) ->
                db.update(
                        "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", RowValues.session(session));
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
            case Change.MoveMessage(Entry entry) ->
                db.update(MOVE, RowValues.move(entry, steps.remove(entry.number())));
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
            case Change.AddReply(StoredReply reply) ->
                db.update("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?, ?)", RowValues.reply(reply));
            case Change.PutRun(RunRecord run) ->
                db.update("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", RowValues.run(run));
            case Change.RemoveRun(String session) -> db.update("DELETE FROM runs WHERE session = ?", session);
            case Change.MarkSeen(String key, long number, long at) -> {
                if (db.update(MARK_SEEN, key, number, at) == 0) {
                    throw StoreException.seenMeanwhile();
                }
            }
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
        }
    }

    private static void addMessage(Database db, Entry entry, @Nullable String steps) throws SQLException {
        db.update(
                "INSERT OR REPLACE INTO messages VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                RowValues.message(entry, placeText(db, entry.message()), steps));
    }

    private static void amendMessage(Database db, Message message) throws SQLException {
        db.update("DELETE FROM long_texts WHERE number = ?", message.number());
        db.update(
                "UPDATE messages SET text = ?, long_bytes = ?, files = ?, details = ? WHERE number = ?",
                RowValues.amendment(message, placeText(db, message)));
    }

    private static PlacedText placeText(Database db, Message message) throws SQLException {
        PlacedText text = PlacedText.of(message);
        if (text.whole() != null) {
            db.update("INSERT OR REPLACE INTO long_texts VALUES (?, ?)", message.number(), text.whole());
        }
        return text;
    }
}
