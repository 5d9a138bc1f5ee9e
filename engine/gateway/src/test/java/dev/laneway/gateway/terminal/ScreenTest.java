package dev.laneway.gateway.terminal;

import static dev.laneway.gateway.terminal.Window.CTRL_C;
import static dev.laneway.gateway.terminal.Window.CTRL_D;
import static dev.laneway.gateway.terminal.Window.ESC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.store.SqliteStore;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScreenTest {
    private final ScriptedAgent agent = new ScriptedAgent();

    @TempDir
    Path home;

    @Test
    void aSteerWaitsAboveThePromptAndThenEntersTheTranscriptWhereTheRunTookIt() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            hold(window);
            window.enter("cheaply");
            window.press("half a thou");
            window.showsExactly("""
                    › hold
                    Looking.

                    running · tool search · Esc stops
                    › cheaply  [waits for the run's next step]
                    › half a thou
                    """);

            agent.release();
            window.press("ght");
            window.showsExactly("""
                    › hold
                    Looking.
                    · tool search

                    › cheaply  [steered]
                    Found it, and cheaply

                    › half a thought
                    """);
        }
    }

    @Test
    void aSteerForARuntimeThatCannotBeSteeredWaitsInItsPlace() throws IOException {
        AgentRuntime unsteerable = turn -> {
            turn.reply().append("Looking.\n");
            new CountDownLatch(1).await();
            return RunResult.done();
        };
        try (EmbeddedEngine engine = engine("", unsteerable);
                Window window = new Window(engine)) {
            window.enter("hold");
            window.shows("Looking.");
            window.enter("cheaply");
            window.shows("› cheaply  [waiting, place 1]");
            window.enter("quickly");
            window.shows("› cheaply  [waiting, place 1]", "› quickly  [waiting, place 2]");
            assertThat(window.text()).doesNotContain("next step");
        }
    }

    @Test
    void theUnfinishedTextOfAStoppedSteerIsShownOnceAndAgainAtTheNextStart() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter("finish");
            window.shows("All of it.");
            window.enter("more");
            window.shows("And now");
            window.press(ESC);
            window.shows("[steer cancelled: ");
            assertThat(window.text()).containsOnlyOnce("All of it.").containsOnlyOnce("And now");
        }
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.shows("[steer cancelled: ");
            assertThat(window.text())
                    .containsOnlyOnce("All of it.")
                    .containsOnlyOnce("And now")
                    .containsSubsequence("All of it.", "And now", "[steer cancelled: ");
        }
    }

    @Test
    void aDeferredMessageSaysWhyItWaitsAndIsAnsweredLater() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter("outage");
            window.shows("› outage  [waiting: the agent is not available");

            agent.release();

            window.shows("Back again.");
        }
    }

    @Test
    void escapeCancelsWhatWaitsAndWhatRuns() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'followup'");
                Window window = new Window(engine)) {
            hold(window);
            window.enter("one");
            window.enter("two");
            window.shows("› one  [waiting, place 1]", "› two  [waiting, place 2]");

            window.press(ESC);

            window.shows("› one  [cancelled: ", "› two  [cancelled: ", "\n[run cancelled: ");
            assertThat(agent.prompts).containsExactly("hold");
        }
    }

    @Test
    void keysThatBeginWithEscapeStopNothing() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            hold(window);

            window.enter("a" + ESC + "[15;9~" + ESC + "OP" + ESC + "=b");

            window.shows("running · tool search", "› ab  [waits for the run's next step]");
        }
    }

    @Test
    void theEscapeThatEndsASearchStopsNothing() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            hold(window);
            window.press("\022ho");
            window.shows("search: ho");

            window.press(ESC);
            await().atMost(Window.PATIENCE).until(() -> !window.text().contains("search: ho"));
            window.enter("");

            window.shows("running · tool search", "› hold  [waits for the run's next step]");
        }
    }

    @Test
    void overflowAndFailureAreNamedWithTheirReasons() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'followup', cap: 1");
                Window window = new Window(engine)) {
            hold(window);
            window.enter("folded");
            window.enter("old");
            window.shows("› folded  [waiting in a summary]");
            window.enter("/queue drop:new unwanted");
            window.shows("[rejected: ");
            window.enter("/queue drop:old fail");
            window.shows("› old  [dropped: ");

            agent.release();

            window.shows("› folded  [summarized: ", "› /queue drop:old fail", "[run failed: the key was refused]");
        }
    }

    @Test
    void collectedMessagesShareOneReply() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'collect'");
                Window window = new Window(engine)) {
            hold(window);
            window.enter("one");
            window.enter("two");
            window.shows("[waiting, place 2]");

            agent.release();

            window.shows("Found it.\n\n› one\n› two  [collected]\nre: ");
        }
    }

    @Test
    void aLongQueueShowsItsHeadAndItsNewest() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'followup'");
                Window window = new Window(engine)) {
            hold(window);
            for (int number = 1; number <= 15; number++) {
                window.enter("m" + number);
            }

            window.shows("› m6  [waiting, place 6]\n  … 8 more\n› m15  [waiting, place 15]");
        }
    }

    @Test
    void aPasteIsOneMessageAndComesBackWithTheUpKey() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter(ESC + "[200~it's \"C:\\new\r\n!! 日本語" + ESC + "[201~");
            window.shows("re: it's");
            window.enter(ESC + "OA");

            await().atMost(Window.PATIENCE).until(() -> agent.prompts.size() == 2);
            assertThat(agent.prompts).containsOnly("it's \"C:\\new\n!! 日本語");
        }
    }

    @Test
    void escapesStayText() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter(ESC + "[200~" + ESC + "[2J%{gone%}" + ESC + "[201~");

            window.shows("Laneway", "› \\u001b[2J%{gone%}\nre: \\u001b[2J%{gone%}");
        }
    }

    @Test
    void theLiveRowsFollowTheWidth() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'followup'");
                Window window = new Window(engine, 36, true)) {
            hold(window);
            window.enter("a message that is too long for one row");
            window.shows("› a message th…  [waiting, place 1]");

            window.resize(80);

            window.showsExactly("""
                    › hold
                    Looking.

                    running · tool search · Esc stops
                    › a message that is too long for one row  [waiting, place 1]
                    ›
                    """);
        }
    }

    @Test
    void stylesCanBeLeftOut() throws IOException {
        for (boolean styled : new boolean[] {true, false}) {
            try (EmbeddedEngine engine = engine("");
                    Window window = new Window(engine, 80, styled)) {
                window.enter("fail");
                window.shows("[run failed: ");

                assertThat(window.hasStyles()).isEqualTo(styled);
            }
        }
    }

    @Test
    void controlCClearsTheLineThenStopsThenLeaves() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            hold(window);
            window.press("never mind");
            window.shows("› never mind");

            window.press(CTRL_C);
            window.showsExactly("› hold\nLooking.\n\nrunning · tool search · Esc stops\n›");
            window.press(CTRL_C);
            window.shows("[run cancelled: ");
            window.press(CTRL_C);

            assertThat(window.exitCode()).isZero();
            assertThat(window.echoes()).isTrue();
        }
    }

    @Test
    void whatIsOpenOnLeavingIsKeptAndShownAtTheNextStart() throws IOException {
        try (EmbeddedEngine engine = engine("mode: 'followup'");
                Window window = new Window(engine)) {
            window.enter("earlier");
            window.shows("re: earlier");
            hold(window);
            window.press("later\r" + CTRL_D);

            assertThat(window.exitCode()).isZero();
            assertThat(window.text()).endsWith("2 messages are not answered yet, and kept for the next start.");
            assertThat(window.echoes()).isTrue();
        }
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.showsExactly("""
                    › earlier
                    re: earlier

                    › hold
                    Looking.

                    running · tool search · Esc stops
                    › later  [waiting, place 1]
                    ›
                    """);
            agent.release();
            window.shows("Found it.", "re: later");
        }
    }

    @Test
    void terminationLetsTheLiveRunEnd() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            hold(window);

            window.chat.end(Chat.Ending.TERMINATED);
            window.shows("A live run has 20 s to end.");
            agent.release();

            assertThat(window.exitCode()).isEqualTo(143);
            assertThat(window.text()).endsWith("Found it.");
        }
    }

    @Test
    void aDumbTerminalGetsEveryStateAsARowAndNoEscape() throws IOException {
        StringWriter out = new StringWriter();
        PipedOutputStream keys = new PipedOutputStream();
        Surface terminal = new DumbTerminal(new PipedInputStream(keys), new PrintWriter(out));
        try (EmbeddedEngine engine = engine("mode: 'followup'")) {
            var exit = CompletableFuture.supplyAsync(
                    () -> new Chat(engine, "main").onScreen(terminal), Thread::startVirtualThread);
            keys.write("hold\nnext\n".getBytes(UTF_8));
            keys.flush();
            await().atMost(Window.PATIENCE).until(() -> out.toString().contains("› next  [waiting, place "));
            agent.release();
            await().atMost(Window.PATIENCE).until(() -> out.toString().contains("re: next"));
            keys.close();

            assertThat(exit.join()).isZero();
            assertThat(out.toString()).contains("/stop stops").doesNotContain(ESC);
        }
    }

    @Test
    void aQuestionIsShownWholeAndIsAskedAgainAtTheNextStart() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter("ask");
            window.shows(
                    "Question: Run it?",
                    "┃ rm -r build\n┃ ⟨U+001B⟩[2Jxxx",
                    "\n┇ xxx",
                    "Answer /approve ",
                    "waiting for an answer");
        }
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.shows("Question: Run it?", "waiting for an answer");
            window.enter("/approve");
            window.shows("Approved.", "Ran it.");
            assertThat(window.text()).containsOnlyOnce("Run it?").doesNotContain("waiting for an answer");
        }
    }

    @Test
    void aFileOfThePastIsNotWrittenOverWhenItIsShownAgain() throws IOException {
        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.enter("file");
            window.shows("File: ", "Sent.");
        }
        Path saved;
        try (Stream<Path> files = Files.walk(home.resolve("downloads"))) {
            saved = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        Files.writeString(saved, "my notes");

        try (EmbeddedEngine engine = engine("");
                Window window = new Window(engine)) {
            window.shows("Sent.", "File: ");
        }
        assertThat(saved).hasContent("my notes");
    }

    private static void hold(Window window) throws IOException {
        window.enter("hold");
        window.shows("Looking.", "running · tool search");
    }

    private EmbeddedEngine engine(String queue) {
        return engine(queue, agent);
    }

    private EmbeddedEngine engine(String queue, AgentRuntime runtime) {
        return new EmbeddedEngine(
                Laneway.builder()
                        .config("{ messages: { queue: { debounceMs: 0, " + queue + " } } }")
                        .runtime(runtime)
                        .localChannel("webchat")
                        .store(() -> SqliteStore.open(home.resolve("laneway.db")))
                        .foregroundOnly()
                        .open(),
                home,
                "main");
    }
}
