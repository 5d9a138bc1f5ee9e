package dev.laneway.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.laneway.core.message.Entry;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.gateway.web.DiceAgent.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * After any moves of a client, the admin, the agent and the network, a page that stayed open shows what a page shows that
 * is loaded afresh. The page's own model runs in a browser, against a real gateway and store. The seed decides the moves,
 * and not how they race. {@code -Dlaneway.seeds=N} tries more seeds.
 */
@ExtendWith(Chromium.class)
class ModelPropertyTest {
    private static final String SESSION = "agent:main:webchat:guest:main";
    private static final int ROUNDS = 30;
    private static final List<String> PREFIXES =
            List.of("", "", "", "", "/followup ", "/followup ", "/queue collect ", "/queue interrupt ");
    private static final List<String> COMMANDS = List.of("/status", "/stop", "/queue collect", "/queue reset", "/new");
    private static final List<Move> USUAL_MOVES =
            List.of(Move.WRITE, Move.TAKE_STEERS, Move.ANSWER_THEN_TAKE_STEERS, Move.FINISH);

    private final DiceAgent agent = new DiceAgent();
    private final List<String> made = new ArrayList<>();
    private final List<String> thrown = new ArrayList<>();
    private ServedGateway gateway;
    private Page page;
    private Random dice;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("laneway.seeds", 3));
    }

    @BeforeEach
    void open(Browser browser, @TempDir Path home) throws IOException {
        gateway = new ServedGateway(home, "", engine -> engine.runtime(agent));
        page = browser.newPage();
        page.onPageError(thrown::add);
        // A script is shown as text. So this is a document beside the page that starts no view.
        page.navigate(gateway.url() + "main.js");
        page.evaluate(
                Files.readString(Path.of("src/e2e/js/viewers.js")),
                Map.of(
                        "tokens", List.of(ServedGateway.CLIENT_TOKEN, ServedGateway.ADMIN_TOKEN),
                        "keys", List.of("main", SESSION)));
    }

    @AfterEach
    void close() {
        page.close();
        gateway.close();
        assertThat(thrown).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anOpenPageEqualsAReloadedOne(long seed) {
        dice = new Random(seed);
        // With a cap this low, messages overflow into summaries.
        inPage("send", 0, "/queue cap:3");
        if (seed % 3 == 0) {
            // More than a page, so that a reload has older ones to fetch.
            LongStream.range(0, 60).forEach(each -> inPage("send", 0, "/queue list"));
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int moves = 1 + dice.nextInt(8); moves > 0; moves--) {
                move();
            }
            inPage("plugIn", 0, "");
            inPage("plugIn", 1, "");
            await("the moves " + made)
                    .atMost(PageTest.PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .pollInSameThread()
                    .untilAsserted(this::check);
        }
    }

    private void move() {
        int who = dice.nextInt(4) == 0 ? 1 : 0;
        int roll = dice.nextInt(100);
        if (roll < 28) {
            inPage("send", who, pick(PREFIXES) + "m" + made.size());
        } else if (roll < 32) {
            inPage("send", who, pick(COMMANDS));
        } else if (roll < 72) {
            Move move = pick(dice.nextBoolean() ? USUAL_MOVES : List.of(Move.values()));
            made.add(move.name());
            agent.moves.add(move);
        } else if (roll < 97) {
            inPage(pick(List.of("stop", "cancel", "cancel", "answer", "answer", "pull", "pull", "reload")), who, "");
        } else if (roll < 99) {
            made.add("restart");
            gateway.close();
            gateway.startAgain();
            // Each may not have noticed yet, and would then wait before it tries again.
            inPage("pull", 0, "");
            inPage("pull", 1, "");
        } else {
            made.add("erase");
            gateway.engine().records().eraseSender("webchat", who == 1 ? "admin" : "client:guest");
        }
    }

    private void inPage(String name, int who, String text) {
        made.add((name + " " + who + " " + text).strip());
        page.evaluate("given => move(given)", Map.of("name", name, "who", who, "n", dice.nextInt(100), "text", text));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }

    private void check() {
        gateway.engine().eventsDelivered().join();
        for (Object each : (List<?>) page.evaluate("compare()")) {
            assertThat(each).as("all that was sent or pressed has its answer").isNotNull();
            List<?> pair = (List<?>) each;
            assertThat(pair.getFirst()).isEqualTo(pair.getLast());
            assertThat(outcomesIn((String) pair.getFirst())).containsExactlyInAnyOrderElementsOf(storedOutcomes());
        }
    }

    /** Two pages could be wrong alike, so the engine is asked too. */
    private List<String> storedOutcomes() {
        List<String> outcomes = new ArrayList<>();
        for (HistoryItem item : gateway.engine().history(SESSION, Integer.MAX_VALUE)) {
            if (item instanceof HistoryItem.Asked(Entry entry) && entry.state().isOutcome()) {
                outcomes.add(entry.number() + " " + entry.state().id());
            }
        }
        return outcomes;
    }

    private static List<String> outcomesIn(String shown) {
        List<String> open = List.of("", "unsent", "waiting", "steering", "running");
        return JsonMapper.shared()
                .readTree(shown)
                .path("rows")
                .valueStream()
                .filter(row -> !open.contains(row.path("state").asString("")))
                .map(row ->
                        row.path("number").asLong() + " " + row.path("state").asString())
                .toList();
    }
}
