package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The questions that runs put to people. */
class QuestionsTest extends RichScenario {
    private static final Question RUN_IT = Question.approval("Run it?", "rm -r build");
    private static final Question WHICH = Question.choice("Which?", List.of("red", "a very long name for green"));
    private static final String ONE_SLOT = "{ agents: { defaults: { maxConcurrent: 1, timeoutSeconds: 60 } } }";

    private CompletableFuture<Decision> ask(Question question) {
        HeldRun run = run();
        return run.call(() -> run.turn.ask(question));
    }

    private CompletableFuture<Decision> begin(Question question) {
        start();
        send("a");
        return ask(question);
    }

    private String id() {
        time.settle();
        return laneway.questions().list().getLast().id();
    }

    private String inGroup(String sender, String text) {
        sendInGroup(sender, text);
        return lastReply();
    }

    @Test
    void aQuestionFollowsTheDraftAndItsButtonAnswersItOnce() {
        start();
        send("a");
        run().act(turn -> turn.reply().append("First this."));
        CompletableFuture<Decision> decision = ask(RUN_IT);
        String id = id();

        assertThat(replies())
                .containsExactly(
                        "First this.",
                        "Question: Run it?\n\n```\nrm -r build\n```\n\nAnswer `/approve " + id + "` or `/deny " + id
                                + "`.");
        List<Button> buttons = channel.posted.getLast().buttons();
        assertThat(buttons).extracting(Button::label).containsExactly("Approve", "Deny");
        assertThat(decision).isNotDone();
        assertThat(command(buttons.getFirst().command())).isEqualTo("Approved.");
        assertThat(decision).isCompletedWithValue(new Decision.Approved(Sender.of("user")));
        assertThat(command(buttons.getLast().command())).contains("already approved");
        assertThat(command("/deny")).contains("No question is waiting", "already approved");
    }

    @Test
    void aChoiceTakesOnlyOneOfItsNumbers() {
        CompletableFuture<Decision> decision = begin(WHICH);

        assertThat(lastReply()).contains("(1) red", "(2) a very long name for green");
        assertThat(channel.posted.getLast().buttons())
                .last()
                .isEqualTo(new Button("2. a very long name…", "/choose " + id() + " 2"));
        assertThat(command("/approve")).contains("needs a choice");
        assertThat(command("/choose 3")).contains("from 1 to 2");
        assertThat(command("/choose nosuch 1")).contains("No open question");
        assertThat(decision).isNotDone();
        send("/choose 2");
        assertThat(decision).isCompletedWithValue(new Decision.Chosen(1, Sender.of("user")));
    }

    @Test
    void moreChoicesThanButtonsGetNone() {
        CompletableFuture<Decision> unused = begin(Question.choice("Which?", List.of("a", "b", "c", "d")));

        assertThat(channel.posted)
                .singleElement()
                .matches(message -> message.buttons().isEmpty());
    }

    @Test
    void nothingInAQuestionCanHideOrLeaveItsPlace() {
        CompletableFuture<Decision> unused =
                begin(Question.approval("Run\n```\n<!-- [x](y)", "a\n```\nb\u202Ec\u200B\r\u001b\u00a0⟨ ````"));

        assertThat(String.join("\n", replies()))
                .startsWith("Question: Run \\`\\`⟨U+0060⟩ \\<!-- \\[x](y)\n\n```\n"
                        + "a\n``⟨U+0060⟩\nb⟨U+202E⟩c⟨U+200B⟩⟨U+000D⟩⟨U+001B⟩⟨U+00A0⟩⟨U+27E8⟩ ``⟨U+0060⟩`\n```");
    }

    @Test
    void longDetailsAreShownWholeAndCannotBeApprovedUnseen() {
        String details =
                IntStream.range(0, 100).mapToObj(number -> "line " + number).collect(Collectors.joining("\n"));
        start();
        send("a");
        channel.nextSends(new SendResult.Sent(""), new SendResult.RetryAfter(Duration.ZERO, "502"));
        CompletableFuture<Decision> decision = ask(Question.approval("Run it?", details));

        assertThat(command("/approve")).contains("No question is waiting");
        pass(1000);

        assertThat(replies().stream().flatMap(String::lines).filter(line -> line.startsWith("line ")))
                .containsExactlyElementsOf(details.lines().toList());
        assertThat(channel.posted)
                .filteredOn(chunk -> !chunk.buttons().isEmpty())
                .containsExactly(channel.posted.getLast());
        assertThat(decision).isNotDone();
    }

    @Test
    void inAGroupOnlyThePersonAskedOrAnAdminAnswers() {
        start();
        sendInGroup("ana", "a");
        sendInGroup("ben", "a steer");
        run().absorb();
        CompletableFuture<Decision> first = ask(RUN_IT);

        assertThat(inGroup("ben", "/approve")).contains("Only the person who was asked");
        assertThat(inGroup("ben", "/deny " + id())).contains("Only the person who was asked");
        assertThat(first).isNotDone();
        sendInGroup("ana", "/deny");
        assertThat(first.getNow(null)).isInstanceOf(Decision.Denied.class);

        CompletableFuture<Decision> second = ask(RUN_IT);
        sendAs("admin", "/approve");
        assertThat(second).isNotDone();
        sendAs("admin", "/approve " + id().toUpperCase(Locale.ROOT));
        assertThat(second).isCompletedWithValue(new Decision.Approved(Sender.of("admin")));
    }

    @Test
    void aQuestionForAnAdminReachesOneInAnotherChat() {
        start();
        sendAs("admin", "/status");
        sendAs("other", "/status");
        send("a");
        CompletableFuture<Decision> decision = ask(RUN_IT.forAdmin());

        assertThat(channel.posted)
                .filteredOn(message -> message.text().contains("rm -r build"))
                .extracting(message -> message.route().chat() + " "
                        + message.text().lines().findFirst().orElseThrow())
                .containsExactlyInAnyOrder(
                        "user Question for an admin: Run it?",
                        "admin Question for an admin, from user (user on chat): Run it?");
        assertThat(command("/approve")).contains("Only an admin");
        sendAs("admin", "/approve");
        assertThat(decision).isCompletedWithValue(new Decision.Approved(Sender.of("admin")));
    }

    @Test
    void withTwoQuestionsOpenAnAnswerMustNameOne() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("errand"));
        CompletableFuture<Decision> first = ask(RUN_IT);
        HeldRun parent = agent.of("a");
        CompletableFuture<Decision> second = parent.call(() -> parent.turn.ask(RUN_IT));

        assertThat(command("/approve")).contains("Several questions", id());
        send("/approve " + id());
        assertThat(first).isNotDone();
        assertThat(second).isDone();
    }

    @Test
    void anHourOfSilenceDeniesAndUsesNoneOfTheRunsTime() {
        start(ONE_SLOT);
        send("a");
        pass(20_000);
        CompletableFuture<Decision> decision = ask(RUN_IT);
        String id = id();
        int typed = channel.typedAt.size();
        pass(Question.PATIENCE.minusMillis(1));
        assertThat(decision).isNotDone();
        assertThat(channel.typedAt).hasSize(typed);
        pass(1);

        assertThat(decision).isCompletedWithValue(new Decision.Denied("Nobody answered within an hour."));
        assertThat(command("/approve " + id)).contains("no answer within an hour");
        assertThat(events(EngineEvent.Diagnosed.class)).isEmpty();
        pass(39_999);
        assertThat(state("a")).isEqualTo(MessageState.RUNNING);
        pass(1);
        assertThat(status("a").progress().why().code()).isEqualTo(Reason.Code.TIMED_OUT);
    }

    @Test
    void aWaitingRunKeepsItsSessionAndTakesItsSlotAgain() {
        start(ONE_SLOT);
        send("a");
        CompletableFuture<Decision> decision = ask(RUN_IT);
        send("/followup next");
        sendAs("other", "b");
        pass(5000);
        assertThat(turns()).containsExactly("a", "b");

        send("/approve");
        sendAs("third", "c");
        assertThat(decision).isNotDone();
        agent.of("b").answer();

        assertThat(decision).isDone();
        assertThat(turns()).containsExactly("a", "b");
        drain();
        assertThat(turns()).containsExactlyInAnyOrder("a", "b", "c", "next");
    }

    @Test
    void stopEndsTheWaitAndFreesEveryLane() {
        start(ONE_SLOT);
        send("a");
        CompletableFuture<Decision> decision = ask(RUN_IT);
        String id = id();
        sendAs("other", "b");

        send("/stop");

        assertThat(agent.of("a").isLive()).isFalse();
        assertThat(decision).isNotDone();
        assertThat(command("/approve " + id)).contains("withdrawn");
        drain();
        assertThat(laneway.lanes().view())
                .allMatch(lane -> lane.holders().isEmpty() && lane.waiters().isEmpty());
    }

    @Test
    void aYesIsNotActedOnIfTheRunIsStoppedBeforeItHasASlot() {
        start(ONE_SLOT);
        send("a");
        CompletableFuture<Decision> decision = ask(RUN_IT);
        sendAs("other", "b");
        send("/approve", "/stop");
        drain();

        assertThat(decision).isNotDone();
        assertThat(state("a")).isEqualTo(MessageState.CANCELLED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterARestartNoEarlierAnswerCounts(boolean crash) {
        CompletableFuture<Decision> before = begin(RUN_IT);
        String old = id();
        Instant then = Instant.ofEpochMilli(time.wallClock());
        pass(5000);
        if (crash) {
            crash();
        } else {
            restart();
        }
        assertThat(command("/approve")).contains("No question is waiting");
        CompletableFuture<Decision> after = ask(RUN_IT);

        assertThat(command("/approve " + old)).contains("No open question has that id");
        receive(direct("user", "/approve").sentAt(then));
        assertThat(lastReply()).contains("sent before");
        assertThat(before).isNotDone();
        assertThat(after).isNotDone();
        assertThat(command("/approve")).isEqualTo("Approved.");
    }

    @Test
    void anAnswerWhoseCommitIsLostGetsTheSameReplyWhenItRunsAgain() {
        CompletableFuture<Decision> decision = begin(RUN_IT);
        store.failNext(Change.AddMessage.class, FaultyStore.Failure.UNKNOWN_AND_LOST);
        InboundMessage.Builder answer = direct("user", "/approve");

        receive(answer);
        pass(5000);
        receive(answer);

        assertThat(replies()).hasSize(2).last().isEqualTo("Approved.");
        assertThat(store.failures()).isOne();
        assertThat(decision).isDone();
    }

    @Test
    void theRunGoesOnOnlyOnceTheAnswerIsStored() {
        CompletableFuture<Decision> decision = begin(RUN_IT);
        Runnable stored = store.hold("commit");
        time.startVirtual(
                "answer", () -> channel.receive(direct("user", "/approve").build()));
        time.settle();
        assertThat(laneway.questions().list()).isEmpty();
        assertThat(decision).isNotDone();

        stored.run();
        time.settle();
        assertThat(decision).isDone();
    }

    @Test
    void aSubagentAsksThePersonAndItsWaitingParentStepsAsideToo() {
        start(ONE_SLOT);
        sendInGroup("ana", "a");
        HeldRun parent = run();
        CompletableFuture<RunResult> result =
                parent.call(() -> parent.turn.subagents().ask("errand"));
        CompletableFuture<Decision> decision = ask(RUN_IT);
        assertThat(channel.posted.getLast().route().chat()).isEqualTo("room");
        pass(Duration.ofMinutes(50));
        sendAs("other", "b");
        agent.of("b").answer();

        assertThat(inGroup("ben", "/approve")).contains("Only the person");
        sendInGroup("ana", "/approve");
        assertThat(decision).isCompletedWithValue(new Decision.Approved(Sender.of("ana")));
        sendAs("other", "c");
        pass(5000);
        assertThat(state("c")).isEqualTo(MessageState.WAITING);
        agent.of("errand").answer();
        assertThat(result).isCompletedWithValue(RunResult.answer("re: errand"));
    }

    @Test
    void aCronJobWithoutAChatIsDeniedAtOnce() {
        start("{ cron: { jobs: [{ id: 'tidy', every: '1h', prompt: 'tidy' }] } }");
        pass(Duration.ofHours(1));

        assertThat(ask(RUN_IT).getNow(null))
                .isEqualTo(new Decision.Denied("Nobody could be asked, because this run has no chat."));
        assertThat(laneway.questions().list()).isEmpty();
    }

    @Test
    void aCronJobAsksThePersonOfItsChat() {
        start("{ cron: { jobs: [{ id: 'tidy', every: '1h', prompt: 'tidy', deliverTo: 'chat:user' }] } }");
        send("/status");
        pass(Duration.ofHours(1));
        CompletableFuture<Decision> decision = ask(RUN_IT);
        send("/approve");

        assertThat(decision).isCompletedWithValue(new Decision.Approved(Sender.of("user")));
    }
}
