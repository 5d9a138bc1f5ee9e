package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** The questions, tools and files of a {@link FakeTurn}. */
class FakeTurnActionsTest {
    private static final Question APPROVAL = Question.approval("Delete it?", "rm notes.txt");
    private static final Decision APPROVED = new Decision.Approved(Sender.of("ana"));

    @Test
    void aQuestionFollowsTheDraftAndWaitsForItsDecision() throws Exception {
        FakeTurn turn = FakeTurn.of("tidy up").start(run -> {
            run.reply().append("I found a file.");
            return RunResult.answer("approved: " + run.ask(APPROVAL).isApproved());
        });

        assertThat(turn.awaitQuestion()).isSameAs(APPROVAL);
        assertThat(turn.sent()).containsExactly("I found a file.");
        assertThat(turn.decide(APPROVED).awaitAnswer()).endsWith("approved: true");
    }

    @Test
    void anAbortEndsAQuestionOnAnyThread() throws Exception {
        FakeTurn turn = FakeTurn.of("tidy up");
        FutureTask<Decision> asking = new FutureTask<>(() -> turn.ask(APPROVAL));
        Thread.startVirtualThread(asking);
        turn.awaitQuestion();
        turn.abort();

        assertThatThrownBy(asking::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aDecisionMustFitItsQuestion() {
        FakeTurn turn = FakeTurn.of("pick").decide(APPROVED);

        assertThatThrownBy(() -> turn.ask(Question.choice("Which?", List.of("a", "b"))))
                .hasMessageContaining("is no answer to");
    }

    @Test
    void aToolGetsTheCallerAndAsksThroughTheTurn() throws Exception {
        FakeTurn turn = FakeTurn.builder("go")
                .caller(Callers.admin("ana"))
                .tool(
                        "echo",
                        tool(call -> ToolResult.of(call.caller().isAdmin() + " " + call.arguments() + " "
                                + call.ask(APPROVAL).isApproved())))
                .build()
                .decide(APPROVED);

        assertThat(turn.tools()
                        .getFirst()
                        .call("{\"a.b\":[1,{\"c\":null}],\"d\":null}")
                        .text())
                .isEqualTo("true {a.b=[1, {}]} true");
        assertThat(turn.questions()).containsExactly(APPROVAL);
    }

    @Test
    void badArgumentsAndAThrowingToolGiveErrors() throws Exception {
        OfferedTool offered = FakeTurn.builder("go")
                .tool("broken", tool(call -> {
                    throw new IllegalStateException("secret");
                }))
                .build()
                .tools()
                .getFirst();

        assertThat(offered.call("[1]")).isEqualTo(ToolResult.error("The arguments are not a JSON object."));
        assertThat(offered.call("{}")).isEqualTo(ToolResult.error("The tool broken failed."));
    }

    @Test
    void aQuestionOfALoneToolCallIsDeniedOnceTheScriptHasEnded() throws Exception {
        FakeToolCall call = FakeToolCall.of("{}").decide(APPROVED);

        assertThat(call.ask(APPROVAL)).isEqualTo(APPROVED);
        assertThat(call.ask(APPROVAL)).isInstanceOf(Decision.Denied.class);
        assertThat(call.questions()).hasSize(2);
    }

    @Test
    void aFileIsCopiedAndFollowsTheDraftUnlessItIsRefused() throws Exception {
        FakeTurn turn = FakeTurn.of("draw");
        turn.reply().append("Here.");
        for (int size : List.of(0, Attachment.MAX_BYTES + 1)) {
            assertThatThrownBy(() -> turn.reply().sendFile(Attachment.of("a.png", "image/png", new byte[size])))
                    .isInstanceOf(IOException.class);
        }
        assertThat(turn.sent()).isEmpty();

        byte[] bytes = {1, 2};
        turn.reply().sendFile(Attachment.of("a.png", "image/png", () -> new ByteArrayInputStream(bytes)));
        bytes[0] = 9;

        assertThat(turn.sent()).containsExactly("Here.");
        assertThat(turn.files().getFirst().bytes()).containsExactly(1, 2);
    }

    @Test
    void aRunThatIsOverIsNotToldThatItsFileIsSent() throws Exception {
        FakeTurn turn = FakeTurn.of("draw").start(run -> RunResult.done());
        turn.awaitEnd();

        assertThatThrownBy(() -> turn.reply().sendFile(Attachment.of("a.png", "image/png", new byte[1])))
                .isInstanceOf(InterruptedException.class);
        assertThat(turn.files()).isEmpty();
        assertThat(turn.lateWrites()).containsExactly("reply().sendFile");
    }

    private static Tool tool(Body body) {
        return new Tool() {
            @Override
            public String description() {
                return "A tool.";
            }

            @Override
            public ToolResult call(ToolCall call) throws Exception {
                return body.call(call);
            }
        };
    }

    private interface Body {
        ToolResult call(ToolCall call) throws Exception;
    }
}
