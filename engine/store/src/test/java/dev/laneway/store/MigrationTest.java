package dev.laneway.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.RunResult;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From format 1 to 2. In the dump, each message's id begins with the code that its reason must get. */
class MigrationTest {
    private static final String LONG_TEXT = "длинный 😀 текст ".repeat(100);

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void restore() throws Exception {
        file = Stores.restore("format-1-killed", directory);
    }

    @Test
    void anEngineGoesOnWhereAKilledOneStopped() {
        VirtualTime time = new VirtualTime(Instant.parse("2030-01-01T01:00:00Z"));
        List<String> heard = new CopyOnWriteArrayList<>();
        try (Laneway laneway = Laneway.builder()
                .store(() -> SqliteStore.open(file))
                .virtualTime(time)
                .runtime(turn -> {
                    heard.add(turn.messages().getFirst().text());
                    for (Attachment attachment : turn.messages().getFirst().attachments()) {
                        heard.add(attachment.name() + Arrays.toString(attachment.bytes()));
                    }
                    return RunResult.answer("done");
                })
                .start()) {
            time.advance(Duration.ofSeconds(10));
            assertThat(heard).containsExactly("hang", "steer", LONG_TEXT, "a:b.bin[0, 1, -1]", "empty.txt[]");
            assertThat(laneway.history("a", 10).getFirst().text()).isEqualTo("ответ ".repeat(200));
            assertThat(laneway.history("e", 10)).extracting(HistoryItem::text).contains(LONG_TEXT);
        }
        assertThat(Stores.filesOf(file)).isEmptyDirectory();
    }

    /** Format 1 kept what a runtime remembered of a conversation after {@code /new} had ended it. */
    private void addConversationsThatNoSessionNames() throws SQLException {
        Stores.execute(file, """
                INSERT INTO space_logs VALUES ('conversation:earlier:app', 0, 'quokka');
                INSERT INTO space_values VALUES ('conversation:earliest:app', 'key', 'quokka');
                INSERT INTO space_logs SELECT 'conversation:' || conversation || ':app', 99, 'wombat'
                  FROM sessions WHERE key = 'b'""");
    }

    private long rowsWith(String word) throws SQLException {
        return Stores.number(
                file,
                "SELECT (SELECT count(*) FROM space_logs WHERE entry = '%s') + count(*) FROM space_values WHERE value = '%1$s'"
                        .formatted(word));
    }

    @Test
    void anErasureReachesEarlierConversationsWhichTheUpgradeKeeps() throws Exception {
        addConversationsThatNoSessionNames();
        try (Laneway laneway = Laneway.builder()
                .store(() -> SqliteStore.open(file))
                .runtime(turn -> RunResult.answer("done"))
                .open()) {
            laneway.records().erase("mistyped");
            assertThat(rowsWith("quokka")).isEqualTo(2);
            assertThat(laneway.records().traces("app", "user", 99)).isNotEmpty();

            assertThat(laneway.records().erase("a").sessions()).containsExactly("a");
        }
        assertThat(rowsWith("quokka")).isZero();
        assertThat(rowsWith("wombat")).isOne();
    }

    @Test
    void soDoesRetention() throws SQLException {
        addConversationsThatNoSessionNames();
        VirtualTime time = new VirtualTime(Instant.parse("2030-01-01T01:00:00Z"));
        try (Laneway laneway = Laneway.builder()
                .config("{ history: { retentionDays: 30 } }")
                .store(() -> SqliteStore.open(file))
                .virtualTime(time)
                .runtime(turn -> RunResult.answer("done"))
                .start()) {
            time.advance(Duration.ofHours(3));
            assertThat(laneway.history("a", 10)).isNotEmpty();
        }
        assertThat(rowsWith("quokka")).isZero();
        assertThat(rowsWith("wombat")).isOne();
    }

    @Test
    void eachSentenceGetsItsCode() {
        try (Store store = SqliteStore.open(file)) {
            assertThat(LongStream.range(1, 100).mapToObj(store::message).flatMap(Optional::stream))
                    .hasSize(17)
                    .allSatisfy(
                            entry -> assertThat(entry.progress().why().code().id())
                                    .isEqualTo(entry.message().id().replaceAll(" .*", "")));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FAILED     | TURN     | the run stalled, with no progress for 6 min                 | STALLED
            FAILED     | TURN     | Laneway crashed 3 times while running it                    | CRASHED
            FAILED     | TURN     | Every slot of the lane is held, so this could never start.  | DEADLOCK
            FAILED     | TURN     | it was cancelled                                            | RUN_FAILED
            SUPERSEDED | TURN     | a newer interrupt replaced it                               | INTERRUPTED
            CANCELLED  | TURN     | a person wrote                                              | YIELDED
            CANCELLED  | STEER    | the run that it joined was stopped                          | STOPPED
            CANCELLED  | SUMMARY  | it was stopped                                              | STOPPED
            WAITING    | FALLBACK | the run ended without taking it                             | NOT_TAKEN
            WAITING    | SUMMARY  | the queue was full, so it waits as a line of a summary      | QUEUE_FULL
            SUMMARIZED | SUMMARY  | the queue was full, so the agent got a line about it        | QUEUE_FULL
            DROPPED    | SUMMARY  | the queue and its summary were both full                    | QUEUE_FULL
            """)
    void soDoTheRarerOnes(String state, String via, String sentence, Reason.Code code) throws SQLException {
        Stores.execute(
                file,
                "UPDATE messages SET state = '%s', via = '%s', reason = '%s' WHERE number = 1"
                        .formatted(state, via, sentence));
        try (Store store = SqliteStore.open(file)) {
            assertThat(store.message(1).orElseThrow().progress().why()).isEqualTo(code.because(sentence));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE messages SET number = 900 WHERE number = 1",
                "UPDATE replies SET number = 900 WHERE number = 2",
                "UPDATE seen SET number = 900 WHERE number = 1",
                "UPDATE sessions SET since = 900 WHERE key = 'a'",
                "INSERT INTO space_values VALUES ('engine', 'last-number', '900')",
                "INSERT INTO space_values VALUES ('outbox', '0000000000000000900', '{}')",
                "INSERT INTO space_values VALUES ('outbox-undelivered', '0000000000000000900', '{}')",
                "INSERT INTO space_values VALUES ('tasks-open', '0000000000000000900', '{}')",
                "INSERT INTO space_values VALUES ('tasks-ended', '0000000000000000900', '{}')"
            })
    void theCounterBeginsAboveANumberWhereverItIsKept(String highest) throws SQLException {
        Stores.execute(file, highest);
        try (Store store = SqliteStore.open(file)) {
            assertThat(store.reserveNumbers(1)).isEqualTo(901);
        }
    }

    @Test
    void aLongWaitingTextIsMeasuredAndLeftInTheStore() {
        try (Store store = SqliteStore.open(file)) {
            List<OpenMessage> open = new ArrayList<>();
            store.scanOpen(open::add);
            assertThat(open.getLast().textBytes()).isEqualTo(LONG_TEXT.getBytes(UTF_8).length);
            Entry last = store.lookUp(Set.of("e"), Set.of())
                    .sessions()
                    .get("e")
                    .open()
                    .getLast();
            assertThat(last.message().content().body().inMemory()).hasSizeLessThan(LONG_TEXT.length() / 2);
            assertThat(last.message().text()).isEqualTo(LONG_TEXT);
        }
    }

    @Test
    void readersWorkOnBothFormatsAndUpgradeNothing() throws SQLException {
        for (int format = 1; format <= 2; format++) {
            assertThat(SqliteStore.peekSession(file, "d")
                            .orElseThrow()
                            .override()
                            .cap())
                    .isOne();
            assertThat(StoreCheck.quick(file)).isTrue();
            StoreCheck.full(file, progress -> {});
            assertThat(Stores.number(file, "PRAGMA user_version")).isEqualTo(format);
            SqliteStore.open(file).close();
        }
    }
}
