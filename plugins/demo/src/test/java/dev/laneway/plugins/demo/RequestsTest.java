package dev.laneway.plugins.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.FakeTurn;
import org.junit.jupiter.api.Test;

class RequestsTest {
    private final DemoRuntime demo = new DemoRuntime(ConfigFactory.parseString("stepMs = 0"));

    @Test
    void saysWhatBecameOfAQuestion() throws Exception {
        Sender ana = Sender.of("ana");
        FakeTurn forAdmin = FakeTurn.of("demo ask admin").decide(new Decision.Denied("Too late."));

        assertThat(FakeTurn.of(" Demo ask ")
                        .decide(new Decision.Approved(ana))
                        .start(demo)
                        .awaitAnswer())
                .contains("approved");
        assertThat(FakeTurn.of("demo choose")
                        .decide(new Decision.Chosen(1, ana))
                        .start(demo)
                        .awaitAnswer())
                .contains("Porto");
        assertThat(forAdmin.start(demo).awaitAnswer()).contains("denied", "Too late.");
        assertThat(forAdmin.questions()).singleElement().matches(Question::isForAdmin);
    }

    @Test
    void sendsAFile() throws Exception {
        FakeTurn turn = FakeTurn.of("demo file").start(demo);
        turn.awaitResult();

        assertThat(turn.files()).extracting(Attachment::name).containsExactly("demo.txt");
    }

    @Test
    void listsToolsAndCallsOneAndSendsWhatItMade() throws Exception {
        FakeTurn call = withTool("demo tool echo {\"word\": \"hi\"}");

        assertThat(call.awaitAnswer()).contains("> hi");
        assertThat(call.files()).extracting(Attachment::name).containsExactly("echo.bin");
        assertThat(withTool("demo tools").awaitAnswer()).contains("`echo`", "Repeats a word.");
        assertThat(withTool("demo tool other").awaitAnswer()).contains("No plugin offers a tool of that name");
    }

    @Test
    void anyOtherTextIsAnOrdinaryTurn() throws Exception {
        assertThat(FakeTurn.of("demo ask me anything").start(demo).awaitAnswer())
                .contains("Step 4");
    }

    private FakeTurn withTool(String text) {
        Tool echo = new Tool() {
            @Override
            public String description() {
                return "Repeats a word.";
            }

            @Override
            public ToolResult call(ToolCall call) {
                return ToolResult.of(
                        String.valueOf(call.arguments().get("word")), Attachment.of("echo.bin", "a/b", new byte[1]));
            }
        };
        return FakeTurn.builder(text).tool("echo", echo).build().start(demo);
    }
}
