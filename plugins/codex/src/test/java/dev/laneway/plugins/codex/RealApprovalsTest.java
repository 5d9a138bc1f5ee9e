package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real Codex's requests for approval. */
@Tag("e2e")
class RealApprovalsTest extends WithRealCodex {
    private static final Decision YES = new Decision.Approved(Sender.of("admin"));
    private static final Decision NO = new Decision.Denied("A person said no.");

    private Path outside;

    @BeforeEach
    void askPeople() throws IOException {
        outside = Files.createDirectories(root.resolve("outside")).toRealPath();
        config.put("permissions", "ask");
        restart();
    }

    @Test
    void aCommandLeavesTheSandboxOnlyOnceForEachYesOfAnAdmin() throws Exception {
        Path secret = Files.writeString(root.resolve("laneway/admin-token"), "the token");
        String command = "echo ran >> " + outside + "/log; cat " + secret;
        FakeTurn inside = run("run: " + command);
        inside.awaitAnswer();
        assertThat(inside.questions()).isEmpty();

        FakeTurn approved = run("escalate: " + command);
        Question question = approved.awaitQuestion();
        assertThat(question.isForAdmin()).isTrue();
        assertThat(question.details()).contains(command, state.toRealPath() + "/workspace");
        assertThat(outside).isEmptyDirectory();
        assertThat(approved.decide(YES).awaitAnswer()).doesNotContain("the token");

        assertThat(run("escalate: " + command).decide(NO).awaitAnswer()).contains("rejected");
        assertThat(outside.resolve("log")).hasContent("ran");
    }

    @Test
    void anApprovedCommandRunsInTheDirectoryThatWasShownOrNotAtAll() throws Exception {
        assertThat(run("escalate: pwd").decide(YES).awaitAnswer()).contains(state.toRealPath() + "/workspace");

        FakeTurn hidden = run("call: exec_command {\"cmd\":\"pwd\",\"workdir\":\"" + state + "/home\","
                        + "\"sandbox_permissions\":\"require_escalated\",\"justification\":\"test\"}")
                .decide(YES);

        assertThat(hidden.awaitAnswer()).contains("rejected");
        assertThat(hidden.questions()).isEmpty();
    }

    @Test
    void aQuestionThatIsCutApprovesNothingAndTheSameCommandAsksAgain() throws Exception {
        FakeTurn stopped = run("escalate: touch " + outside + "/stopped");
        stopped.awaitQuestion();
        stopped.abort();
        stopped.awaitEnd();

        FakeTurn cut = run("escalate: touch " + outside + "/cut");
        cut.awaitQuestion();
        cut.crash();
        cut.awaitEnd();
        restart();
        FakeTurn resumed = cut.resumption().build().start(runtime);
        resumed.awaitAnswer();

        assertThat(run("escalate: touch " + outside + "/cut").awaitQuestion().details())
                .contains("/cut");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void aChangeOfFilesIsShownWithItsContent() throws Exception {
        String patch = "run: apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: %s/a\n+one\n+two\n*** End Patch\nEOF"
                .formatted(outside);
        run(patch).decide(NO).awaitAnswer();
        assertThat(outside).isEmptyDirectory();

        FakeTurn turn = run(patch).decide(YES);
        turn.awaitAnswer();

        assertThat(turn.questions()).singleElement().matches(Question::isForAdmin);
        assertThat(turn.questions().getFirst().details()).isEqualTo("add \"" + outside + "/a\"\n| one\n| two");
        assertThat(outside.resolve("a")).hasContent("one\ntwo");
    }

    @Test
    void whatIsTypedIntoAnApprovedShellNeedsApprovalToo() throws Exception {
        String shell = "{\"cmd\":\"sh\",\"tty\":true,\"yield_time_ms\":500,"
                + "\"sandbox_permissions\":\"require_escalated\",\"justification\":\"test\"}";
        model.typeIntoShell("touch " + outside + "/typed\n");

        FakeTurn turn = run("call: exec_command " + shell).decide(YES, NO);
        turn.awaitAnswer();

        assertThat(turn.questions()).hasSize(2).allMatch(Question::isForAdmin);
        assertThat(turn.questions().getLast().details()).contains("/typed");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void aToolOfCodexsOwnServerIsPutToTheSender() throws Exception {
        model.configure(state.resolve("home"), RealAgents.fileServer(outside));
        String call = "call: write_file {\"path\":\"" + outside + "/a\",\"content\":\"żółć\"}";
        run(call).decide(NO).awaitAnswer();
        assertThat(outside).isEmptyDirectory();

        FakeTurn turn = run(call).decide(YES);
        turn.awaitAnswer();

        assertThat(turn.questions()).singleElement().matches(question -> !question.isForAdmin());
        assertThat(turn.questions().getFirst().details()).contains("files__write_file", "żółć");
        assertThat(turn.sent()).hasSize(2).first().isEqualTo("Calling.");
        assertThat(outside.resolve("a")).hasContent("żółć");
    }
}
