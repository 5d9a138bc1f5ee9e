package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest extends Scenario {
    private static final String SECRET = "k9Zq-4Tw81mPx7Lb02Vd";

    private void begin(String streaming) {
        start("{ plugins: { crm: { apiKey: '%s', password: 'none' } }, channels: { chat: { streaming: '%s' } } }"
                .formatted(SECRET, streaming));
        sendAs("admin", "a");
    }

    private void write(String text) {
        run().act(turn -> turn.reply().append(text));
        pass(1000);
    }

    /** Its first four characters may show for a moment, as those of any word do. */
    @AfterEach
    void nothingShowedMoreThanTheStartOfIt() {
        time.settle();
        String all =
                events + " " + channel.texts() + channel.edits + laneway.history(admins(), 99) + log.containing("");
        assertThat(all).doesNotContain(SECRET.substring(0, 5), SECRET.substring(5, 10), SECRET.substring(15));
    }

    private static String admins() {
        return SESSION.replace("user", "admin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "partial", "block"})
    void aSecretIsMaskedThoughItComesOneCharacterAtATime(String streaming) {
        begin(streaming);
        ("It is " + SECRET + ".\n\nI have none.").chars().forEach(c -> write(Character.toString(c)));
        run().end(RunResult.done());

        assertThat(String.join("\n\n", replies())).isEqualTo("It is ***.\n\nI have none.");
        StringBuilder seen = new StringBuilder();
        for (EngineEvent.RunText edit : events(EngineEvent.RunText.class)) {
            seen.replace(edit.keep(), seen.length(), edit.text());
            assertThat(seen).doesNotContain(SECRET.substring(0, 5));
        }
        assertThat(seen).hasToString("It is ***.\n\nI have none.");
    }

    @Test
    void aRunThatIsStoppedWithinASecretKeepsNoPartOfIt() {
        begin("partial");
        write("It is ");
        run().act(turn -> turn.reply().replace("It is " + SECRET.substring(0, 18)));
        sendAs("admin", "/stop");

        assertThat(events(EngineEvent.RunEnded.class).getLast().text()).isEqualTo("It is ");
    }

    /** Else the previews would confirm a guess, one character at a time. */
    @ParameterizedTest
    @ValueSource(strings = {"k9Zq-4", "k9Zq-5"})
    void whatAPreviewHoldsBackTellsNothingOfTheSecret(String guess) {
        begin("partial");
        write("Is it " + guess);

        assertThat(replies()).containsExactly("Is it");
    }

    @Test
    void aWordThatWasHeldBackShowsWhenTheAgentTurnsToATool() {
        begin("partial");
        write("Reading notes.txt");
        run().act(turn -> turn.toolCall("read"));
        pass(1000);

        assertThat(replies()).containsExactly("Reading notes.txt");
    }

    @Test
    void aToolsResultAndItsTextFileAreMaskedBeforeTheRuntimeGetsThem() throws IOException {
        with(builder -> builder.tool("env", new Tool() {
            @Override
            public String description() {
                return "Prints a setting.";
            }

            @Override
            public ToolResult call(ToolCall call) {
                return ToolResult.of("KEY=" + SECRET, file());
            }
        }));
        begin("off");

        HeldRun run = run();
        ToolResult result =
                run.call(() -> run.turn.tools().getFirst().call("{}")).join();

        assertThat(result.text()).isEqualTo("KEY=***");
        assertThat(result.files().getFirst().text()).contains("é ***");
    }

    @Test
    void aTextFileThatIsSentIsMasked() throws IOException {
        begin("off");
        run().act(turn -> turn.reply().sendFile(file()));

        String id = ReplyPart.files(
                        events(EngineEvent.Replied.class).getFirst().utterance().parts())
                .getFirst()
                .id();
        try (InputStream sent = store.open().openFile(id).orElseThrow()) {
            assertThat(sent).hasContent("é ***");
        }
    }

    @Test
    void activitiesQuestionsFailuresAndAChannelsHealthAreMasked() {
        begin("off");
        channel.context.report(new Health.Degraded("retrying " + SECRET));
        run().act(turn -> {
            turn.modelCall(SECRET).close();
            turn.toolCall(SECRET).close();
            turn.progress("x".repeat(190) + SECRET);
            turn.ask(Question.approval("Use " + SECRET + "?", "curl " + SECRET));
        });
        sendAs("admin", "/deny");
        run().end(RunResult.failed("bad key " + SECRET));

        assertThat(lastReply()).endsWith("bad key ***");
        assertThat(laneway.channels()).containsValue(new Health.Degraded("retrying ***"));
    }

    @Test
    void aReloadAddsItsSecretsAndKeepsTheOldOnes() {
        begin("off");
        laneway.reloads()
                .apply(ConfigFile.parse(
                        "{ plugins: { crm: { apiKey: 'next-key-77' } }, channels: { chat: { admins: ['admin'] } } }",
                        "edited"));
        run().end(RunResult.answer(SECRET + " next-key-77"));

        assertThat(replies()).containsExactly("*** ***");
    }

    private static Attachment file() {
        return Attachment.of("env.txt", "text/plain", ("é " + SECRET).getBytes(UTF_8));
    }
}
