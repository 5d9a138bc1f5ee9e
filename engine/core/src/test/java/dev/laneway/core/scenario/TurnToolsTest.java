package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** For whom a turn calls plugins' tools. */
class TurnToolsTest extends Scenario {
    @BeforeEach
    void begin() {
        with(builder -> builder.tool("who", new Tool() {
            @Override
            public String description() {
                return "Says who calls.";
            }

            @Override
            public ToolResult call(ToolCall call) throws InterruptedException {
                return ToolResult.of(
                        call.arguments().isEmpty()
                                ? call.caller().sender().id() + " "
                                        + call.caller().isAdmin()
                                : "approved "
                                        + call.ask(Question.approval("May I?", ""))
                                                .isApproved());
            }
        }));
        start();
        sendInGroup("admin", "a");
    }

    private CompletableFuture<String> call(String arguments) {
        HeldRun run = run();
        return run.call(() -> run.turn.tools().getFirst().call(arguments).text());
    }

    @Test
    void anAdminsRunIsNoAdminsOnceItHasSeenSomebodyElsesSteer() {
        assertThat(call("{}")).isCompletedWithValue("admin true");
        sendInGroup("ben", "b");
        run().take();

        assertThat(call("{}")).isCompletedWithValue("admin false");
    }

    @Test
    void aSubagentCallsForThePersonAndIsAnAdminsOnlyWhileItsParentWaits() {
        HeldRun parent = run();
        parent.act(turn -> turn.subagents().spawn("on its own"));
        assertThat(call("{}")).isCompletedWithValue("admin false");

        parent.act(turn -> turn.subagents().ask("awaited"));
        assertThat(call("{}")).isCompletedWithValue("admin true");
    }

    @Test
    void aToolsQuestionMayWaitPastTheToolsTimeLimit() {
        CompletableFuture<String> result = call("{\"ask\": true}");
        pass(Duration.ofMinutes(50));
        sendInGroup("admin", "/approve");

        assertThat(result).isCompletedWithValue("approved true");
    }
}
