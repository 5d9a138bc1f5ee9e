package dev.laneway.gateway.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.store.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PipesTest {
    private final ScriptedAgent agent = new ScriptedAgent();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path home;

    @Test
    void untidyInputGivesTheSameRepliesAsCleanInput() {
        assertThat(chat("\uFEFFgrüße\r\n\r\n   \n日本語\nlast")).isZero();

        assertThat(out.toString().lines()).containsExactly("re: grüße", "re: 日本語", "re: last");
        assertThat(err.toString()).contains("[running] grüße");
    }

    @Test
    void manyLinesAreAnsweredOnceAndInOrder() {
        assertThat(chat(numbered("", 150))).isZero();

        assertThat(out).hasToString(numbered("re: ", 150));
    }

    @Test
    void aLineIsSentBeforeTheInputEnds() throws IOException {
        PipedOutputStream input = new PipedOutputStream();
        InputStream in = new PipedInputStream(input);
        var exit = CompletableFuture.supplyAsync(() -> chat(in), Thread::startVirtualThread);
        input.write("first\n".getBytes(UTF_8));
        input.flush();

        await().atMost(Window.PATIENCE).until(() -> out.toString().equals("re: first\n"));
        input.close();
        assertThat(exit.join()).isZero();
    }

    @Test
    void emptyInputAnswersWhatWasLeftAndRepeatsNothingOlder() {
        try (Laneway earlier = engine()) {
            earlier.start();
            earlier.ask("agent:main:main", "old").join();
        }
        try (Laneway neverStarted = engine()) {
            neverStarted.send("agent:main:main", "left one");
            neverStarted.send("agent:main:main", "left two");
        }

        assertThat(chat("")).isZero();

        assertThat(out.toString().lines()).containsExactly("re: left one", "re: left two");
    }

    @Test
    void aFailureIsExplainedOnceAndSetsTheExitCode() {
        assertThat(chat("fail\nfail\nfine\n")).isOne();

        assertThat(out).hasToString("re: fine\n");
        assertThat(err.toString()).containsOnlyOnce("the key was refused").contains("[failed for the same reason]");
    }

    @Test
    void aLineOverTheLimitIsRefusedAndTheRestGoOn() {
        assertThat(chat("x".repeat((1 << 20) + 1) + "\nfine")).isOne();

        assertThat(out).hasToString("re: fine\n");
        assertThat(err.toString()).contains("[not sent: a message may hold at most 1 MiB of text]");
    }

    @Test
    void aSummaryIsAnsweredBeforeTheExit() {
        var exit = CompletableFuture.supplyAsync(
                () -> chat("hold\n/queue cap:1 a\n/queue cap:1 b\n/queue cap:1 c\n"), Thread::startVirtualThread);
        await().atMost(Window.PATIENCE).until(() -> err.toString().contains("[waiting in a summary] /queue cap:1 b"));
        agent.release();

        assertThat(exit.join()).isZero();
        assertThat(out.toString()).containsSubsequence("re: [Laneway] The queue was full", ": b", "c\n");
    }

    @Test
    void theResultOfASubagentsSubagentIsWaitedFor() {
        var exit = CompletableFuture.supplyAsync(() -> chat("delegate twice"), Thread::startVirtualThread);
        await().atMost(Window.PATIENCE)
                .until(() -> agent.prompts.contains("hold") && out.toString().contains("has finished"));
        agent.release();

        assertThat(exit.join()).isZero();
        assertThat(out.toString()).startsWith("Delegated.\n").endsWith("Found it.\n");
    }

    @Test
    void onlyItsOwnSessionAndSubagentsAreResumed() {
        try (Laneway earlier = engine()) {
            earlier.start();
            earlier.ask("agent:main:other", "delegate").join();
            earlier.ask("agent:main:main", "delegate").join();
            earlier.send("agent:main:other", "hold");
            await().atMost(Window.PATIENCE).until(() -> Collections.frequency(agent.prompts, "hold") == 3);
            earlier.close(Duration.ZERO);
        }
        agent.prompts.clear();
        agent.release();
        assertThat(chat("")).isZero();
        assertThat(out.toString()).endsWith("Found it.\n");
        assertThat(agent.prompts).containsOnlyOnce("hold");
    }

    @Test
    void aNoticeIsShownOnce() {
        assertThat(chat("/queue cap:0 hello\n")).isZero();
        assertThat(err.toString()).containsOnlyOnce("ignored");
    }

    @Test
    void aNoticeThatCameBeforeTheChatIsShownWithItsOpenMessage() {
        try (Laneway neverStarted = engine()) {
            neverStarted.send("agent:main:main", "/queue cap:0 hello");
        }
        assertThat(chat("")).isZero();
        assertThat(err.toString()).containsOnlyOnce("ignored");
    }

    @Test
    void commandsAreAnsweredAndEscapesStayText() {
        assertThat(chat("/queue collect\n\033]0;title\007")).isZero();

        assertThat(out.toString()).contains("mode: collect", "re: \\u001b]0;title\\u0007");
        assertThat(out + err.toString()).doesNotContain("\033");
    }

    private static String numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(n -> prefix + n + "\n").collect(Collectors.joining());
    }

    @Test
    void aQuestionIsDeniedOnceTheInputHasEnded() {
        assertThat(chat("ask\n")).isZero();

        assertThat(out).hasToString("Nobody is there to answer.\n");
        assertThat(err.toString()).contains("Question: Run it?", "┃ rm -r build", "denied, as the input has ended");
    }

    @Test
    void theLastLineMayAnswerAQuestion() throws IOException {
        PipedOutputStream input = new PipedOutputStream();
        InputStream in = new PipedInputStream(input);
        var exit = CompletableFuture.supplyAsync(() -> chat(in), Thread::startVirtualThread);
        input.write("ask\n".getBytes(UTF_8));
        input.flush();
        await().atMost(Window.PATIENCE).until(() -> err.toString().contains("/approve"));
        input.write("/approve\n".getBytes(UTF_8));
        input.close();

        assertThat(exit.join()).isZero();
        assertThat(out.toString().lines()).containsExactly("Approved.", "Ran it.");
    }

    @Test
    void filesOfOneNameAreEachSavedOnceWithinTheHome() {
        assertThat(chat("file\nfile\n")).isZero();
        assertThat(chat("")).isZero();

        assertThat(err.toString()
                        .lines()
                        .filter(line -> line.startsWith("[file] "))
                        .map(line -> Path.of(line.substring(7))))
                .allSatisfy(file ->
                        assertThat(file).startsWith(home.resolve("downloads")).hasFileName("_.._plan.txt"))
                .satisfiesExactly(
                        first -> assertThat(first).hasContent("plan 1"),
                        second -> assertThat(second).hasContent("plan 2"));
    }

    @Test
    void aFileThatCannotBeSavedSetsTheExitCode() throws IOException {
        Files.writeString(home.resolve("downloads"), "in the way");

        assertThat(chat("file\n")).isOne();
        assertThat(err.toString()).contains("[file not saved] ../plan.txt");
    }

    private int chat(String input) {
        return chat(new ByteArrayInputStream(input.getBytes(UTF_8)));
    }

    private int chat(InputStream in) {
        try (EmbeddedEngine engine = new EmbeddedEngine(engine(), home, "main")) {
            return new Chat(engine, "main").throughPipes(in, new PrintWriter(out), new PrintWriter(err));
        }
    }

    private Laneway engine() {
        return Laneway.builder()
                .config("{ messages: { queue: { mode: 'followup', debounceMs: 0, cap: 1000 } } }")
                .runtime(agent)
                .localChannel("webchat")
                .store(() -> SqliteStore.open(home.resolve("laneway.db")))
                .foregroundOnly()
                .open();
    }
}
