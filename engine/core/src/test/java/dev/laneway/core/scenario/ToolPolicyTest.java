package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The policy for plugins' tools, which holds whatever the runtime does. */
class ToolPolicyTest extends Scenario {
    private static final String POLICY = "tools: { deny: ['secret'], ask: ['order'], askAdmin: ['refund'] }";
    private static final String NOT_APPROVED = "The call was not made, because it was not approved. ";

    private final List<String> made = new CopyOnWriteArrayList<>();

    @BeforeEach
    void addTools() {
        for (String name : List.of("look", "order", "refund", "secret")) {
            with(builder -> builder.tool(name, new Tool() {
                @Override
                public String description() {
                    return "Notes its call.";
                }

                @Override
                public ToolResult call(ToolCall call) {
                    made.add(name + " " + call.argumentsJson());
                    return ToolResult.of("done");
                }
            }));
        }
    }

    private void begin() {
        start("{ agents: { defaults: { " + POLICY + " } } }");
    }

    private CompletableFuture<String> call(String name, String arguments) {
        HeldRun run = run();
        return run.call(() -> run.turn.tools().stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow()
                .call(arguments)
                .text());
    }

    private String openId() {
        return laneway.questions().list().getFirst().id();
    }

    @Test
    void aDeniedToolIsNotOfferedAndAnAllowedOneAsksNobody() {
        begin();
        send("go");

        assertThat(run().turn.tools()).extracting(OfferedTool::name).containsExactly("look", "order", "refund");
        assertThat(call("look", "{}")).isCompletedWithValue("done");
        assertThat(replies()).isEmpty();
    }

    @Test
    void anAgentsListReplacesTheDefaultOneAlsoForItsSubagentsAndAMistypedEntryIsLogged() {
        start("{ agents: { defaults: { " + POLICY + " }, entries: { shop: { tools: { deny: ['look', 'ordre'] } } } },"
                + " bindings: [{ agentId: 'shop', match: { channel: 'chat' } }] }");
        send("go");
        run().act(turn -> turn.subagents().spawn("shop"));

        assertThat(run().turn.tools()).extracting(OfferedTool::name).containsExactly("order", "refund", "secret");
        assertThat(call("order", "{}")).isNotDone();
        assertThat(log.containing("\"ordre\" in agents.entries.shop.tools matches no plugin's tool"))
                .hasSize(1);
    }

    @Test
    void theToolGetsExactlyWhatTheQuestionShowed() {
        begin();
        send("go");

        assertThat(call("order", "{\"item\":\"decoy\",\"item\":\"\\u0074ea\",\"price\":1.50000000000000000010}"))
                .isNotDone();
        String shown = "order {\n  \"item\" : \"tea\",\n  \"price\" : 1.50000000000000000010\n}";
        assertThat(lastReply()).contains("```\n" + shown + "\n```");
        assertThat(made).isEmpty();
        send("/approve");

        assertThat(made).containsExactly(shown);
    }

    @Test
    void inARunOfSeveralOnlyThePersonForWhomTheToolIsCalledOrAnAdminApprovesAndOnlyOnce() {
        begin();
        sendInGroup("ann", "go");
        sendInGroup("ben", "order me one");
        run().absorb();
        assertThat(call("order", "{}")).isNotDone();
        String id = openId();

        sendInGroup("ben", "/approve " + id);
        assertThat(lastReply()).startsWith("Only the person who was asked, or an admin,");
        assertThat(made).isEmpty();
        sendInGroup("ann", "/approve " + id);
        sendInGroup("admin", "/approve " + id);

        assertThat(lastReply()).endsWith("was already approved.");
        assertThat(made).hasSize(1);
    }

    @Test
    void aSubagentIsHeldToThePolicyAndItsSenderCannotStandInForAnAdmin() {
        begin();
        send("go");
        run().act(turn -> turn.subagents().spawn("refund it"));
        CompletableFuture<String> result = call("refund", "{}");

        assertThat(command("/approve")).startsWith("Only an admin");
        sendAs("admin", "/approve " + openId());

        assertThat(result).isCompletedWithValue("done");
    }

    @Test
    void silenceIsANoAndALateYesChangesNothing() {
        begin();
        send("go");
        CompletableFuture<String> result = call("order", "{}");
        String id = openId();

        pass(Duration.ofHours(1));

        assertThat(result).isCompletedWithValue(NOT_APPROVED + "Nobody answered within an hour.");
        assertThat(command("/approve " + id)).contains("had no answer within an hour");
        assertThat(made).isEmpty();
    }

    @Test
    void aResumedTurnLearnsThatItsCallWasNeverMade() {
        begin();
        send("go");
        assertThat(call("order", "{}")).isNotDone();
        String id = openId();

        crash();

        HeldRun resumed = run();
        assertThat(resumed.call(() -> Approvals.takeUnanswered(resumed.turn))).isCompletedWithValue(true);
        assertThat(call("order", "{}")).isNotDone();
        assertThat(command("/approve " + id)).startsWith("No open question has that id");
        assertThat(made).isEmpty();
        send("/approve");
        assertThat(made).hasSize(1);

        crash();

        HeldRun again = run();
        assertThat(again.call(() -> Approvals.takeUnanswered(again.turn))).isCompletedWithValue(false);
    }

    @Test
    void aCronJobWithNobodyToAskIsRefused() {
        start("{ agents: { defaults: { " + POLICY + " } }, cron: { jobs: [{ id: 'j', every: '1h', prompt: 'p' }] } }");
        pass(Duration.ofHours(1));

        assertThat(call("order", "{}").getNow("")).startsWith(NOT_APPROVED + "Nobody could be asked");
        assertThat(made).isEmpty();
    }

    @Test
    void aHeartbeatAsksThePersonOfItsChat() {
        start("{ agents: { defaults: { " + POLICY + ", heartbeat: { every: '1h', deliverTo: 'chat:user' } } } }");
        send("/status");
        pass(Duration.ofHours(1));

        CompletableFuture<String> result = call("order", "{}");
        assertThat(lastReply()).contains("May the agent make this tool call?");
        send("/approve");

        assertThat(result).isCompletedWithValue("done");
    }
}
