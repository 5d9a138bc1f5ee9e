package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetsTest extends Scenario {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** Begins at 10:00 UTC. */
    private void budget(String limits) {
        time.jumpWallClock(Duration.ofMillis(DAY - time.wallClock() % DAY).plusHours(10));
        start("{ agents: { defaults: { budget: { " + limits + " } } } }");
    }

    @Test
    void aMessagePastTheHoursBudgetIsRejectedUntilTheTimeThatItsSenderIsTold() {
        budget("messagesPerHour: 2");
        send("a");
        pass(Duration.ofMinutes(20));
        sendInGroup("user", "b");
        agent.live().forEach(HeldRun::answer);
        crash();

        assertThat(command("c"))
                .isEqualTo("Sorry, that message was not taken: you have reached your limit of 2 messages an hour."
                        + " Try again in 40 minutes, at 11:00 UTC.");
        assertThat(status("c").entry().progress().why().code()).isEqualTo(Reason.Code.OVER_BUDGET);
        pass(Duration.ofMinutes(40).minusMillis(1));
        send("d");
        pass(1);
        send("e", "f");

        assertThat(states("c", "d", "f")).containsOnly(REJECTED);
        assertThat(turns()).containsExactly("a", "b", "e");
        assertThat(lastReply()).endsWith("Try again in 20 minutes, at 11:20 UTC.");
    }

    @Test
    void commandsRepeatsAdminsAndOtherPeopleAreNotHeldToIt() {
        budget("messagesPerHour: '2'");
        InboundMessage.Builder first = direct("user", "a");
        receive(first);
        receive(first);
        send("/status", "b", "c");
        List.of("d", "e", "f").forEach(text -> sendAs("admin", text));
        sendAs("user2", "g");

        assertThat(state("c")).isEqualTo(REJECTED);
        assertThat(states("a", "b", "d", "e", "f", "g")).doesNotContain(REJECTED);
        assertThat(command("/stop")).doesNotContain("limit");
    }

    @Test
    void eachAgentCountsAloneAndMayHaveALimitOfItsOwn() {
        start(
                "{ agents: { defaults: { budget: { messagesPerHour: 1 } },"
                        + " entries: { team: { budget: { messagesPerHour: 2 } } } },"
                        + " bindings: [{ agentId: 'team', match: { channel: 'chat', peer: { kind: 'group', id: 'room' } } }] }");

        send("a", "b");
        List.of("c", "d", "e").forEach(text -> sendInGroup("user", text));

        assertThat(states("b", "e")).containsOnly(REJECTED);
        assertThat(states("a", "c", "d")).doesNotContain(REJECTED);
    }

    @Test
    void messagesThatShareACommitAreAllCounted() {
        budget("messagesPerHour: 3");
        Runnable release = store.hold("commit");
        List<CompletableFuture<Admitted>> answers = IntStream.range(0, 10)
                .mapToObj(i -> laneway.submit(
                        Submission.to("s" + i, "t" + i).sender(Sender.of("ann")).build()))
                .toList();
        release.run();

        assertThat(answers.stream().map(CompletableFuture::join))
                .filteredOn(answer -> ((Admitted.Stored) answer).status().state() == REJECTED)
                .hasSize(7);
    }

    @Test
    void onceTheDaysTokensAreUsedMessagesAreRejectedUntilMidnight() {
        budget("tokensPerDay: 1000");
        for (String text : List.of("a", "b")) {
            send(text);
            run().act(turn -> turn.reportTokens(450, 50));
            run().answer();
            restart();
        }
        pass(Duration.ofMinutes(30));

        assertThat(command("c"))
                .endsWith("your limit of 1,000 tokens a day. Try again in 13 hours and 30 minutes, at 00:00 UTC.");
        pass(Duration.ofMinutes(13 * 60 + 30));
        send("d");

        assertThat(turns()).containsExactly("a", "b", "d");
    }

    @Test
    void withoutABudgetNothingIsReadOrWrittenForOne() {
        start();
        send("a");
        int reads = store.calls("values") + store.calls("value");

        send("b", "c");

        assertThat(store.calls("values") + store.calls("value")).isEqualTo(reads);
        assertThat(store.commits.toString()).doesNotContain("space=budget");
    }

    @ParameterizedTest
    @ValueSource(strings = {"messagesPerHour: -1", "messagesPerHour: 1.5", "tokensPerDay: '100k'", "tokensPerDya: 1"})
    void aWrongBudgetStopsTheStartAndIsNamed(String limits) {
        assertThatThrownBy(() -> budget(limits))
                .hasMessageContaining("agents.defaults.budget." + limits.split(":", -1)[0]);
    }
}
