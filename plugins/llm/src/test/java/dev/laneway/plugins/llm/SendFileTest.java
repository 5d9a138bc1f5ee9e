package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.llm.fake.ScriptedModel.Script;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendFileTest {
    private static final Attachment TABLE = Attachment.of("sales.csv", "text/csv", "a,b".getBytes(UTF_8));
    private static final Script MAKE = exchange -> exchange.callTool("make", "{}");

    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 1);

    @TempDir
    Path directory;

    @Test
    void aToolsFileFollowsTheTextBeforeItAndEveryRequestBeginsAsTheLastDid() throws Exception {
        rig.script(
                MAKE,
                exchange -> exchange.stream("Here it is.").callTools(send(1)),
                exchange -> exchange.stream("Half").endEarly(),
                says("Anything else?"));

        FakeTurn turn = run(ToolResult.of("x".repeat(1_000_000), TABLE));

        assertThat(turn.sent()).containsExactly("Here it is.", "Anything else?");
        assertThat(turn.files()).singleElement().hasToString("sales.csv (text/csv)");
        assertThat(turn.files().getFirst().text()).contains("a,b");
        List<ModelRequest> requests = rig.model.requests();
        assertThat(requests.get(1).transcript().getLast())
                .startsWith("tool: [File sales.csv (text/csv), 3 bytes.")
                .contains("send_file with the id result:1", "Cut here");
        for (ModelRequest request : requests) {
            assertThat(request.body().path("tools"))
                    .isEqualTo(rig.lastRequest().body().path("tools"));
            assertThat(rig.lastRequest().rawTranscript())
                    .startsWith(request.rawTranscript().toArray(String[]::new));
        }
    }

    @Test
    void nothingIsSentUnlessTheModelCallsTheTool() throws Exception {
        String answer = "See ![it](result:1) or send_file result:1";
        rig.script(MAKE, says(answer));

        FakeTurn turn = run(ToolResult.of("", TABLE));

        assertThat(turn.sent()).containsExactly(answer);
        assertThat(turn.files()).isEmpty();
    }

    @Test
    void aFileCanBeTheWholeAnswer() throws Exception {
        rig.script(MAKE, exchange -> exchange.callTools(send(1)), says(""));

        FakeTurn turn = run(ToolResult.of("", TABLE));

        assertThat(turn.files()).hasSize(1);
        assertThat(turn.sent()).isEmpty();
        assertThat(rig.model.requests()).hasSize(3);
    }

    @Test
    void aServersImagesAndResourcesAreSentAsTheyCame() throws Exception {
        byte[] archive = {0x50, 0x4b, (byte) 0xff, 0};
        List<?> content = List.of(
                Map.of("type", "image", "mimeType", "image/png", "data", base64(Picture.png(1))),
                resource(Map.of("uri", "file:///a/my%20files.zip?v=1", "blob", base64(archive))),
                resource(Map.of("uri", "notes://x/today.md", "mimeType", "text/markdown", "text", "# Żółć")));
        rig.set("mcpServers.box", ListedTools.config(directory, Map.of("get", "{}"), content))
                .script(
                        exchange -> exchange.callTool("box__get", "{}"),
                        exchange -> exchange.callTools(send(1), send(2), send(3)),
                        says("Done."));

        FakeTurn turn = rig.start("go");
        turn.awaitAnswer();

        assertThat(turn.files()).extracting(Attachment::name).containsExactly("file-1.png", "my files.zip", "today.md");
        assertThat(turn.files())
                .extracting(Attachment::bytes)
                .containsExactly(Picture.png(1), archive, "# Żółć".getBytes(UTF_8));
        assertThat(rig.lastRequest().images()).containsExactly(Picture.url(Picture.png(1)));
    }

    @Test
    void aModelThatCannotSeeAnImageCanStillSendIt() throws Exception {
        rig.script(
                MAKE,
                exchange -> exchange.fail(400, "Could not process image"),
                exchange -> exchange.callTools(send(1)),
                says("Done."));

        FakeTurn turn = run(ToolResult.of("", Attachment.of("chart.png", "image/png", Picture.png(1))));

        assertThat(turn.files()).extracting(Attachment::bytes).containsExactly(Picture.png(1));
    }

    @Test
    void aPathAnotherConversationsIdAndBadArgumentsSendNothing() throws Exception {
        rig.script(MAKE, says("Made."));
        FakeTurn.builder("go")
                .tool("make", new TestTool(call -> ToolResult.of("", TABLE)))
                .build()
                .start(rig.runtime())
                .awaitAnswer();
        Path file = Files.writeString(directory.resolve("private.txt"), "private");
        rig.script(
                exchange -> exchange.stream("Trying.")
                        .callTools(
                                ToolCall.of("send_file", "{\"file\":\"" + file + "\"}"),
                                send(1),
                                ToolCall.of("send_file", "{\"file\":[]}")),
                says("Sorry."));

        FakeTurn turn = run(ToolResult.of(""));

        assertThat(turn.files()).isEmpty();
        assertThat(turn.sent()).containsExactly("Trying.\n\nSorry.");
        assertThat(String.join("\n", rig.lastRequest().transcript()))
                .containsSubsequence(
                        "Error: Nothing was sent. Only a file from a tool's result",
                        "Error: Nothing was sent. No file has that id",
                        "Error: The argument \"file\"");
    }

    @Test
    void aFileThatCannotBeKeptCostsOnlyItself() throws Exception {
        byte[] largest = new byte[Attachment.MAX_BYTES];
        rig.script(MAKE, says("Done."));

        run(ToolResult.of(
                "Made.",
                Attachment.of("a", "x/y", new byte[0]),
                Attachment.of("b", "x/y", new byte[Attachment.MAX_BYTES + 1]),
                Attachment.of("c", "x/y", () -> {
                    throw new IOException("/private/path");
                }),
                Attachment.of("d]\n[e", "x/y", largest),
                TABLE,
                Attachment.of("f", "x/y", largest)));

        assertThat(rig.lastRequest().transcript().getLast().lines())
                .containsExactly(
                        "tool: [File a (x/y) is left out, because it is empty.]",
                        "[File b (x/y) is left out, because it is over 20 MiB.]",
                        "[File c (x/y) is left out, because it could not be read.]",
                        "[File d   e (x/y), 20971520 bytes. To send it to the chat, call send_file with the id result:1.]",
                        "[File sales.csv (text/csv), 3 bytes. To send it to the chat, call send_file with the id result:2.]",
                        "[File f (x/y) is left out, because the result's files are over 40 MiB together.]",
                        "Made.");
    }

    @Test
    void onlyTheNewestFilesAreKept() throws Exception {
        rig.script(MAKE, MAKE, exchange -> exchange.callTools(send(20), send(21), send(40), send(41)), says("Done."));

        FakeTurn turn = run(new ToolResult("", Collections.nCopies(25, TABLE), false));

        assertThat(turn.files()).hasSize(2);
        assertThat(rig.lastRequest().transcript()).anyMatch(line -> line.contains("other files are left out"));
        assertThat(rig.conversation.values()).hasSize(21);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void aConversationKeepsFortyMebibytesOfFiles(int over, int sent) throws Exception {
        rig.script(MAKE, MAKE, exchange -> exchange.callTools(send(1)), says("Done."));
        List<Attachment> files = Stream.of(10 << 20, (10 << 20) + over)
                .map(size -> Attachment.of("a", "x/y", new byte[size]))
                .toList();

        assertThat(run(new ToolResult("", files, false)).files()).hasSize(sent);
    }

    @Test
    void afterACrashAFileCanStillBeSent() throws Exception {
        FakeTurn cut = rig.start(rig.turn("go").tool("make", new TestTool(call -> ToolResult.of("", TABLE))));
        MAKE.respond(rig.model.next());
        rig.model.next();
        cut.crash();
        cut.awaitEnd();
        rig.stop();

        FakeTurn resumed = rig.start(cut.resumption());
        rig.model.next().callTools(send(1));
        rig.finish(resumed, "Done.");

        assertThat(resumed.files()).extracting(Attachment::name).containsExactly("sales.csv");
    }

    @Test
    void theCommitThatSendsAFileSaysSoInTheHistory() throws Exception {
        FakeTurn turn = rig.turn("go")
                .tool("make", new TestTool(call -> ToolResult.of("", TABLE)))
                .build();
        List<String> committed = new ArrayList<>();
        Turn watched = Intercepted.of(
                Turn.class,
                turn,
                "reply",
                reply -> Intercepted.of(Reply.class, (Reply) reply, "sendFile", nothing -> {
                    committed.addAll(rig.conversation.committedLog());
                    return nothing;
                }));
        rig.script(MAKE, exchange -> exchange.callTools(send(1)), says("Done."));

        rig.runtime().run(watched, turn.inbox());

        assertThat(committed).anyMatch(entry -> entry.contains(SendFileTool.SENT));
    }

    @Test
    void aTurnThatIsResumedAfterThatCommitKnowsThatTheFileIsSent() throws Exception {
        rig.start(crashAfterSending().resumption()).awaitAnswer();

        assertThat(rig.lastRequest().transcript()).contains("tool: " + SendFileTool.SENT);
    }

    /** A turn that is not resumed was stopped, and the stop may have discarded the file from that commit. */
    @Test
    void anotherTurnAfterThatCommitIsToldThatTheFileMayNotBeSent() throws Exception {
        crashAfterSending();
        rig.start("and now?").awaitAnswer();

        assertThat(rig.lastRequest().transcript())
                .noneMatch(line -> line.contains(SendFileTool.SENT))
                .anyMatch(line -> line.startsWith("tool: ") && line.contains("It may have taken effect"));
    }

    private FakeTurn crashAfterSending() {
        FakeTurn turn = rig.turn("go")
                .tool("make", new TestTool(call -> ToolResult.of("", TABLE)))
                .build();
        Turn crashing = Intercepted.of(
                Turn.class,
                turn,
                "reply",
                reply -> Intercepted.of(Reply.class, (Reply) reply, "sendFile", nothing -> {
                    turn.crash();
                    throw new IllegalStateException("The process is gone");
                }));
        rig.script(MAKE, exchange -> exchange.callTools(send(1)), says("Done."));
        assertThatException()
                .isThrownBy(() -> rig.runtime().run(crashing, turn.inbox()))
                .withMessage("The process is gone");
        rig.stop();
        return turn;
    }

    private FakeTurn run(ToolResult made) throws Exception {
        FakeTurn turn = rig.start(rig.turn("go").tool("make", new TestTool(call -> made)));
        turn.awaitAnswer();
        return turn;
    }

    private static ToolCall send(int number) {
        return ToolCall.of("send_file", "{\"file\":\"result:" + number + "\"}");
    }

    private static Map<String, ?> resource(Map<String, String> resource) {
        return Map.of("type", "resource", "resource", resource);
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
