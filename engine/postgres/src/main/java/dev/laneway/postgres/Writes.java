package dev.laneway.postgres;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.store.internal.RowValues;
import dev.laneway.store.internal.RowValues.PlacedText;
import dev.laneway.store.internal.StepsColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of a commit's changes. It keeps the last change to each row, and writes all rows of a kind in one statement.
 * Kinds and rows go in a fixed order, so commits of different shards take their locks in the same order. Removals of many
 * rows come last; a change that must follow one begins a further round of statements.
 */
final class Writes {
    /** The column {@code steps} with the given lines at its end, unless it has them. */
    private static final String EXTENDED = """
            steps = CASE WHEN given.steps IS NULL OR strpos(messages.steps, given.steps) > 0 THEN messages.steps
              ELSE right(rtrim(coalesce(messages.steps, ''), chr(10)) || given.steps, %d) END""".formatted(StepsColumn.LENGTH);

    private static final String PROGRESS = "open? state via run_number# run_lead reason omitted# reason_code";
    private static final Update MOVE = Update.of("steps " + PROGRESS + " number#", EXTENDED + ", " + assign(PROGRESS));
    private static final Update AMEND =
            Update.of("text long_bytes# files details number# whole", assign("text long_bytes# files details whole"));
    private static final Update ADD_STEPS = Update.of("steps number#", EXTENDED);

    private final Map<Long, String> steps;
    private final Map<String, SessionRecord> sessions = new TreeMap<>();
    private final Map<Long, Entry> added = new TreeMap<>();
    private final Map<Long, Entry> moved = new TreeMap<>();
    private final Map<Long, Message> amended = new TreeMap<>();
    private final Map<Long, StoredReply> replies = new TreeMap<>();
    private final Map<String, RunRecord> runs = new TreeMap<>();
    private final Map<String, Change.MarkSeen> seen = new TreeMap<>();
    private final Map<Place<String>, String> values = new TreeMap<>(Place.order());
    private final Map<Place<Long>, String> logs = new TreeMap<>(Place.order());
    private final Set<String> addedFiles = new TreeSet<>();
    private final Set<String> removedFiles = new TreeSet<>();
    private final Set<String> removedRuns = new TreeSet<>();
    private final Set<Place<String>> removedValues = new TreeSet<>(Place.order());
    private final Set<Long> removedItems = new HashSet<>();
    private final Set<String> removedSessions = new HashSet<>();
    private final List<String> endedSpaces = new ArrayList<>();
    private final List<Change.ForgetSeen> forgotten = new ArrayList<>();

    private Writes(Map<Long, String> steps) {
        this.steps = steps;
    }

    /** A message's steps go into the statement that writes it anyway, if there is one. */
    static void add(Statements out, List<Change> changes) {
        Map<Long, String> steps = StepsColumn.addedBy(changes);
        Writes round = new Writes(steps);
        for (Change change : changes) {
            if (round.mustPrecede(change)) {
                round.writeTo(out);
                round = new Writes(steps);
            }
            round.take(change);
        }
        round.writeTo(out);
        ADD_STEPS.add(
                out, steps.keySet(), rows(steps.entrySet(), rest -> RowValues.of(rest.getValue(), rest.getKey())));
    }

    private boolean mustPrecede(Change change) {
        return switch (change) {
            case Change.PutSession(SessionRecord session) -> removedSessions.contains(Texts.storable(session.key()));
            case Change.AddMessage(Entry entry) ->
                removes(entry.number(), entry.message().session());
            case Change.MoveMessage(Entry entry) -> removedItems.contains(entry.number());
            case Change.AddReply(StoredReply reply) -> removes(reply.number(), reply.session());
            case Change.MarkSeen mark -> !forgotten.isEmpty() || seen.containsKey(Texts.storable(mark.key()));
            case Change.AddFile(String id) -> removedFiles.contains(id);
            case Change.PutValue put -> removesSpace(put.space());
            case Change.RemoveValue remove -> removesSpace(remove.space());
            case Change.AppendLog append -> removesSpace(append.space());
            default -> false;
        };
    }

    private boolean removes(long number, String session) {
        return removedItems.contains(number) || removedSessions.contains(Texts.storable(session));
    }

    private boolean removesSpace(String space) {
        return !endedSpaces.isEmpty()
                && endedSpaces.stream()
                        .anyMatch(prefix -> space.startsWith(prefix) || space.startsWith(Keys.ended(prefix)));
    }

    private void take(Change change) {
        switch (change) {
            case Change.PutSession(SessionRecord session) -> sessions.put(Texts.storable(session.key()), session);
            case Change.RemoveSession(String key) -> removedSessions.add(Texts.storable(key));
            case Change.AddMessage(Entry entry) -> {
                moved.remove(entry.number());
                amended.remove(entry.number());
                added.put(entry.number(), entry);
            }
            case Change.MoveMessage(Entry entry) -> {
                if (added.computeIfPresent(entry.number(), (number, first) -> first.with(entry.progress())) == null) {
                    moved.put(entry.number(), entry);
                }
            }
            case Change.AmendMessage amend -> amended.put(amend.after().number(), amend.after());
            case Change.AddStep gathered -> {}
            case Change.RemoveItem(long number) -> removedItems.add(number);
            case Change.AddReply(StoredReply reply) -> replies.put(reply.number(), reply);
            case Change.PutRun(RunRecord run) -> {
                removedRuns.remove(Texts.storable(run.session()));
                runs.put(Texts.storable(run.session()), run);
            }
            case Change.RemoveRun(String session) -> {
                runs.remove(Texts.storable(session));
                removedRuns.add(Texts.storable(session));
            }
            case Change.MarkSeen mark -> seen.put(Texts.storable(mark.key()), mark);
            case Change.ForgetSeen forget -> forgotten.add(forget);
            case Change.AddFile(String id) -> addedFiles.add(id);
            case Change.RemoveFile(String id) -> removedFiles.add(id);
            case Change.PutValue(String space, String key, String value) -> {
                Place<String> place = new Place<>(space, Texts.storable(key));
                removedValues.remove(place);
                values.put(place, value);
            }
            case Change.RemoveValue(String space, String key) -> {
                Place<String> place = new Place<>(space, Texts.storable(key));
                values.remove(place);
                removedValues.add(place);
            }
            case Change.AppendLog(String space, long index, String entry) -> logs.put(new Place<>(space, index), entry);
            case Change.EndConversation end -> endedSpaces.add(end.spaces());
        }
    }

    private void writeTo(Statements out) {
        Table.SEEN.put(out, rows(seen.values(), mark -> RowValues.of(mark.key(), mark.number(), mark.at())));
        Table.SESSIONS.put(out, rows(sessions.values(), RowValues::session));
        Table.MESSAGES.put(out, rows(added.values(), entry -> {
            PlacedText text = PlacedText.of(entry.message());
            return withWhole(RowValues.message(entry, text, steps.remove(entry.number())), text);
        }));
        AMEND.add(out, amended.keySet(), rows(amended.values(), message -> {
            PlacedText text = PlacedText.of(message);
            return withWhole(RowValues.amendment(message, text), text);
        }));
        MOVE.add(
                out,
                moved.keySet(),
                rows(moved.values(), entry -> RowValues.move(entry, steps.remove(entry.number()))));
        Table.REPLIES.put(out, rows(replies.values(), RowValues::reply));
        Table.RUNS.put(out, rows(runs.values(), RowValues::run));
        addIfAny(out, "SELECT keep_files(?::text[])", addedFiles);
        Table.VALUES.put(out, rows(values.entrySet(), put -> put.getKey().with(put.getValue())));
        Table.LOGS.put(out, rows(logs.entrySet(), put -> put.getKey().with(put.getValue())));
        writeRemovalsTo(out);
    }

    private void writeRemovalsTo(Statements out) {
        addIfAny(out, "DELETE FROM runs WHERE " + Texts.isAnyOf("session", removedRuns), removedRuns);
        addIfAny(out, "DELETE FROM files WHERE id = ANY (?::text[])", removedFiles);
        if (!removedValues.isEmpty()) {
            out.add(
                    "SELECT remove_values(?::text[], ?::text[])",
                    removedValues.stream().map(Place::space).toArray(String[]::new),
                    removedValues.stream().map(Place::key).toArray(String[]::new));
        }
        if (!removedItems.isEmpty()) {
            Object numbers = removedItems.toArray(Long[]::new);
            // Asked in this way, so that the planner cannot take the index of all ended messages for a short cut.
            out.add("DELETE FROM messages WHERE number = ANY (?) AND open::integer = 0", numbers);
            out.add("DELETE FROM replies WHERE number = ANY (?)", numbers);
        }
        for (String rows : List.of("messages WHERE open AND", "messages WHERE NOT open AND", "replies WHERE")) {
            addIfAny(out, "DELETE FROM " + rows + " " + Texts.isAnyOf("session", removedSessions), removedSessions);
        }
        addIfAny(out, "DELETE FROM sessions WHERE " + Texts.isAnyOf("key", removedSessions), removedSessions);
        addIfAny(out, "SELECT remove_spaces(?::text[], '" + Keys.ended("") + "')", endedSpaces);
        // Every node sweeps, and none waits for the rows that another is deleting.
        forgotten.forEach(forget -> out.add("""
                DELETE FROM seen WHERE ctid = ANY (ARRAY(
                  SELECT ctid FROM seen WHERE at < ? ORDER BY at LIMIT ? FOR UPDATE SKIP LOCKED))""", forget.before(), forget.limit()));
    }

    private static void addIfAny(Statements out, String sql, Collection<String> texts) {
        if (!texts.isEmpty()) {
            out.add(sql, (Object) texts.toArray(String[]::new));
        }
    }

    private static <T> List<@Nullable Object[]> rows(Collection<T> records, Function<T, @Nullable Object[]> values) {
        return records.stream().map(values).toList();
    }

    private static @Nullable Object[] withWhole(@Nullable Object[] row, PlacedText text) {
        @Nullable Object[] longer = Arrays.copyOf(row, row.length + 1);
        longer[row.length] = text.whole();
        return longer;
    }

    private static String assign(String declaration) {
        Columns columns = new Columns(declaration);
        return "(%s) = (%s)".formatted(columns.names(""), columns.names("given."));
    }

    /** A row of a space's map or log. */
    private record Place<K extends Comparable<K>>(String space, K key) {
        Place {
            space = Texts.storable(space);
        }

        static <K extends Comparable<K>> Comparator<Place<K>> order() {
            return Comparator.<Place<K>, String>comparing(Place::space).thenComparing(Place::key);
        }

        @Nullable
        Object[] with(String value) {
            return RowValues.of(space, key, value);
        }
    }

    /** The numbers are given twice, so that even a plan made for an empty table reads only these rows. */
    private record Update(Columns columns, String sql) {
        static Update of(String declaration, String assignments) {
            Columns columns = new Columns(declaration);
            return new Update(
                    columns,
                    "UPDATE messages SET %s FROM %s WHERE messages.number = given.number AND messages.number = ANY (?)"
                            .formatted(assignments, columns.given()));
        }

        void add(Statements out, Set<Long> numbers, List<@Nullable Object[]> rows) {
            if (!rows.isEmpty()) {
                List<Object> arguments = new ArrayList<>(List.of(columns.arrays(rows)));
                arguments.add(numbers.toArray(Long[]::new));
                out.add(sql, arguments.toArray());
            }
        }
    }
}
