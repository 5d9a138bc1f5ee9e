package dev.laneway.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that the SQLite store has too, with the same columns in the same order.
 *
 * @param upsert the statement that adds rows, each in the place of any with its key
 */
record Table(String name, Columns columns, String upsert) {
    private static final String MESSAGE = """
            number# open? state via run_number# run_lead reason omitted# id session channel account chat thread sender_id
            sender_name role owners in_group? via_outbox? mode debounce_ms# lanes runtime admitted_at# album files text
            long_bytes# reason_code details steps""";

    /** All but the whole of a long text. */
    static final Columns SHORT_MESSAGE = new Columns(MESSAGE);

    static final Table MESSAGES = of("messages", MESSAGE + " whole", "number");
    static final Table SESSIONS =
            of("sessions", "key conversation since# mode debounce_ms# cap# drop_strategy updated_at#", "brief(key)");
    static final Table REPLIES = of("replies", "number# session kind about_id at# text parts", "number");
    static final Table RUNS =
            of("runs", "session number# lead conversation live? launches# crashes# deferred_at#", "brief(session)");
    static final Table VALUES =
            of("space_values", "space key value", "brief(space), left(key, 300), digest_if_long(key)");
    static final Table LOGS = of("space_logs", "space position# entry", "brief(space), position");

    /** Two shards may each have read that an id is new. The index makes the second wait for the first, and then fail. */
    static final Table SEEN = of("seen", new Columns("key number# at#"), "brief(key)", """
            at = excluded.at, number = CASE WHEN seen.number = excluded.number THEN seen.number
              ELSE refuse('LW002', 'Another message with the same id has been admitted meanwhile.') END""");

    static final List<Table> ALL = List.of(SESSIONS, MESSAGES, REPLIES, RUNS, SEEN, VALUES, LOGS);

    /** No two of the rows may have the same key. */
    void put(Statements statements, List<@Nullable Object[]> rows) {
        if (!rows.isEmpty()) {
            statements.add(upsert, columns.arrays(rows));
        }
    }

    private static Table of(String name, String declaration, String key) {
        Columns columns = new Columns(declaration);
        return of(name, columns, key, "(%s) = (%s)".formatted(columns.names(""), columns.names("excluded.")));
    }

    private static Table of(String name, Columns columns, String key, String onConflict) {
        return new Table(
                name,
                columns,
                "INSERT INTO %s (%s) SELECT * FROM %s ON CONFLICT (%s) DO UPDATE SET %s"
                        .formatted(name, columns.names(""), columns.given(), key, onConflict));
    }
}
