package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.store.SqliteStore;
import dev.laneway.store.contract.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commits reorder and merge their changes, and texts are escaped and shortened for indexes. None of that may show. */
class SameAsSqliteTest extends WithDatabase {
    /** Too long for an index, even compressed. */
    private static final String LONG = new Random(1)
            .ints(3000, 0x4E00, 0x9FFF)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());

    private static final List<String> TEXTS = List.of(
            "",
            "a",
            "B",
            "a\0",
            "a\0b",
            "a\1",
            "a\1\1",
            "a\1\2",
            "a b",
            "a%",
            "a\\",
            "é",
            "\uFFFD",
            "😀",
            "a\uD83D",
            "a?",
            "NULL",
            "{\"}",
            LONG,
            LONG + "\\1",
            LONG + "\\2",
            LONG.substring(0, 300),
            LONG.substring(0, 301));

    private static final List<String> SPACES = List.of(
            "x",
            "x",
            "x",
            "xy",
            LONG,
            LONG + "a",
            Keys.conversationSpace("c", "r"),
            Keys.ended(Keys.conversationSpace("c", "r")));

    private final Random random = new Random(1);

    @Test
    void randomCommitsLeaveTheSameInBoth(@TempDir Path directory) {
        PostgresStore store = kept(PostgresStore.open(LocalPostgres.shared().newDatabase(LocalPostgres.IN_ENGLISH)));
        try (SqliteStore sqlite = SqliteStore.open(directory.resolve("laneway.db"))) {
            Epoch epoch = store.claim(0, "a");
            Epoch sqlitesEpoch = sqlite.claim(0, "a");
            for (int sequence = 1; sequence <= 40; sequence++) {
                List<Change> changes = Stream.generate(this::change).limit(80).toList();
                sqlite.commit(sqlitesEpoch, sequence, changes);
                store.commit(epoch, sequence, changes);
                Contents.assertSame(store, sqlite, TEXTS);
            }
        }
    }

    @Test
    void scansGoOnPastTheirPages() {
        PostgresStore store = node("a");
        List<Change> changes = new ArrayList<>();
        for (int number = 1; number <= 2500; number++) {
            changes.add(new Change.PutSession(new SessionRecord("s" + number, "c", 0, QueueOverride.NONE, number / 7)));
            changes.add(new Change.AddMessage(new Entry(Samples.plain(number, "s1"), MessageProgress.QUEUED)));
        }
        store.commit(store.claim(0, "a"), 1, changes);

        List<Long> open = new ArrayList<>();
        store.scanOpen(message -> open.add(message.number()));
        List<SessionSummary> sessions = new ArrayList<>();
        store.scanSessions("", true, sessions::add);

        assertThat(open).hasSize(2500).isSorted();
        assertThat(store.historyAfter("s1", 0, 3000, 1)).hasSize(2500);
        assertThat(sessions.stream().map(SessionSummary::key).toList())
                .isEqualTo(store.sessions("", 0, 3000).stream()
                        .map(SessionRecord::key)
                        .toList())
                .hasSize(2500);
    }

    private Change change() {
        long number = 1L + random.nextInt(12);
        // As in the engine, a number stays with its session.
        String session = TEXTS.get((int) (number * 7 % TEXTS.size()));
        Message message = Samples.plain(number, session).with(Content.of(any(TEXTS)));
        MessageProgress progress = random.nextBoolean()
                ? MessageProgress.QUEUED
                : MessageProgress.QUEUED.ended(MessageState.FAILED, Reason.Code.RUN_FAILED.because(any(TEXTS)));
        return switch (random.nextInt(22)) {
            case 0, 1 ->
                new Change.PutSession(new SessionRecord(session, any(TEXTS), 1, QueueOverride.NONE, random.nextInt(2)));
            case 2 -> new Change.RemoveSession(session);
            case 3, 4 -> new Change.AddMessage(new Entry(message, progress));
            case 5 -> new Change.MoveMessage(new Entry(message, progress));
            case 6 -> new Change.AmendMessage(message, message);
            case 7 -> new Change.RemoveItem(number + (random.nextBoolean() ? 0 : 100));
            case 8 ->
                new Change.AddReply(new StoredReply(
                        number + 100,
                        session,
                        Utterance.Kind.ANSWER,
                        any(TEXTS),
                        List.of(new ReplyPart.Text(any(TEXTS))),
                        1));
            case 9 -> new Change.PutRun(new RunRecord(session, new RunId(number, any(TEXTS)), "c", true, 1, 0, 0));
            case 10 -> new Change.RemoveRun(session);
            case 11 -> new Change.MarkSeen(any(TEXTS), 1, 1);
            case 12 -> random.nextInt(4) == 0 ? new Change.ForgetSeen(2, 100) : new Change.EndConversation("c");
            case 13 -> new Change.EndConversation("c");
            case 14, 15 -> new Change.RemoveValue(any(SPACES), any(TEXTS));
            case 16 -> new Change.AppendLog(any(SPACES), random.nextInt(3), any(TEXTS));
            default -> new Change.PutValue(any(SPACES), any(TEXTS), any(TEXTS));
        };
    }

    private String any(List<String> texts) {
        return texts.get(random.nextInt(texts.size()));
    }
}
