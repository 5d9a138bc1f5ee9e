package dev.laneway.plugins.imessage;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * How far the database has been read. Row numbers belong to one database, so it also keeps the last message, by which
 * another database is noticed. It is stored as JSON, which later versions must be able to read.
 */
final class Cursor {
    /** How much later than a newer message one may turn up. What is older still is history that has been synced. */
    private static final Duration LATENESS = Duration.ofDays(1);

    private static final Duration CLOCK_ERROR = Duration.ofMinutes(1);
    private static final int ROWS_READ_AGAIN = 1000;

    private final ObjectNode json;

    private Cursor(ObjectNode json) {
        this.json = json;
    }

    static Cursor parse(String stored) {
        return new Cursor((ObjectNode) JsonMapper.shared().readTree(stored));
    }

    /** For a first start, at which nothing that is there already may run. */
    static Cursor behind(Optional<Row> last, Instant now) {
        Cursor cursor = parse("{}");
        cursor.raise("notBefore", now.minus(CLOCK_ERROR));
        last.ifPresent(row -> cursor.pass(row, now));
        cursor.moveTo(last.map(Row::number).orElse(0L));
        return cursor;
    }

    long position() {
        return json.path("position").asLong(0);
    }

    /** Zero if no message has been passed. */
    long lastRow() {
        return json.path("lastRow").asLong(0);
    }

    boolean isLast(Row row) {
        return row.guid().equals(json.path("lastGuid").asString(""));
    }

    /** In a chat with oneself, each send comes back as if from the other side. Answering that would never end. */
    boolean isNewFromOthers(Row row) {
        return !row.isFromMe()
                && !json.path("own").has(row.sender())
                && !row.sender().equals(row.ownHandle())
                && !row.sentAt().isBefore(time("notBefore"));
    }

    void pass(Row row, Instant now) {
        json.put("lastRow", row.number()).put("lastGuid", row.guid());
        if (row.isFromMe() && !row.ownHandle().isEmpty()) {
            json.withObjectProperty("own").put(row.ownHandle(), true);
        }
        raise("newest", row.sentAt().isAfter(now) ? now : row.sentAt());
        raise("notBefore", time("newest").minus(LATENESS));
    }

    void moveTo(long position) {
        json.put("position", position);
    }

    /** Goes back in a database that may be another one. There, only its date tells whether a message is new. */
    void rewind(long lastRowOfDatabase) {
        moveTo(Math.max(0, Math.min(position(), lastRowOfDatabase) - ROWS_READ_AGAIN));
        raise("notBefore", time("newest").plusMillis(1));
        json.remove(List.of("lastRow", "lastGuid"));
    }

    String text() {
        return json.toString();
    }

    private Instant time(String name) {
        return Instant.ofEpochMilli(json.path(name).asLong(0));
    }

    private void raise(String name, Instant time) {
        json.put(name, Math.max(time.toEpochMilli(), time(name).toEpochMilli()));
    }
}
