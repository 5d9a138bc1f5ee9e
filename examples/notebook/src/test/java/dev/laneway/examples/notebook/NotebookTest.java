package dev.laneway.examples.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.Callers;
import dev.laneway.testkit.FakeToolCall;
import dev.laneway.testkit.ToolContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotebookTest extends ToolContract {
    private static final Caller USER = Callers.user("user");
    private static final String READ = "{\"action\": \"read\"}";
    private static final String CLEAR = "{\"action\": \"clear\"}";

    @TempDir
    Path directory;

    @Override
    protected Tool createTool() {
        return new Notebook(directory);
    }

    @Override
    protected String exampleArguments() {
        return adding("Buy milk.");
    }

    @Test
    void eachSessionReadsOnlyItsOwnNotes() throws Exception {
        call(USER, exampleArguments());
        assertThat(call(USER, READ).files().getFirst().text()).contains("Buy milk.\n");
        assertThat(call(Callers.user("other"), READ).text()).isEqualTo("There are no notes.");
        assertThat(call(Callers.inGroup(USER, "team"), READ).text()).isEqualTo("There are no notes.");
    }

    @Test
    void onlyAnApprovalClearsThem() throws Exception {
        call(USER, exampleArguments());
        assertThat(call(USER, CLEAR).isError()).isTrue();

        FakeToolCall approved = FakeToolCall.of(CLEAR).from(USER).decide(new Decision.Approved(USER.sender()));
        createTool().call(approved);
        assertThat(approved.questions()).extracting(Question::details).containsExactly("Buy milk.\n");
        assertThat(call(USER, READ).text()).isEqualTo("There are no notes.");
    }

    @Test
    void aFullNotebookTakesNoMoreAndCanBeCleared() throws Exception {
        assertThat(call(USER, adding("x".repeat(Question.MAX_LENGTH - 1))).isError())
                .isFalse();
        assertThat(call(USER, adding("y")).text()).startsWith("That does not fit");
        assertThat(createTool()
                        .call(FakeToolCall.of(CLEAR).from(USER).decide(new Decision.Approved(USER.sender())))
                        .text())
                .isEqualTo("Cleared.");
    }

    private static String adding(String note) {
        return "{\"action\": \"add\", \"note\": \"" + note + "\"}";
    }

    private ToolResult call(Caller caller, String arguments) throws Exception {
        return createTool().call(FakeToolCall.of(arguments).from(caller));
    }
}
