package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A question of a run on {@code a}, in a chat of the account on {@code b}. */
class QuestionsAcrossNodesTest extends AccountScenario {
    private HeldRun run;

    @CanIgnoreReturnValue
    private CompletableFuture<Decision> ask() {
        startWith(OPEN);
        run = run("user", "x");
        return run.call(() -> run.turn.ask(Question.approval("Run it?", "rm -r build")));
    }

    private String command(String sender, String text) {
        write(botB, sender, text);
        return botB.texts().getLast();
    }

    @Test
    void itIsListedEverywhereAndAnsweredInItsChatWithoutAnId() {
        CompletableFuture<Decision> decision = ask();
        assertThat(b.questions().list()).hasSize(1).isEqualTo(a.questions().list());
        botB.typedAt.clear();
        pass(10);
        assertThat(botB.typedAt).as("it is the person's turn").isEmpty();

        assertThat(command("user", "/approve")).isEqualTo("Approved.");
        assertThat(decision).isCompletedWithValue(new Decision.Approved(Sender.of("user")));
        assertThat(b.questions().list()).isEmpty();
        pass(5);
        assertThat(botB.typedAt).isNotEmpty();
    }

    @Test
    void onlyTheFirstAnswerFromAnotherChatCountsAndOnlyAnAdmins() {
        CompletableFuture<Decision> decision = ask();
        String id = b.questions().list().getFirst().id();

        assertThat(command("other", "/approve " + id)).startsWith("Only the person who was asked");
        assertThat(command("admin", "/deny " + id)).isEqualTo("Denied.");
        assertThat(command("user", "/approve " + id)).contains("already denied");
        assertThat(command("admin", "/approve nothing")).startsWith("No open question");
        assertThat(decision.resultNow()).isInstanceOf(Decision.Denied.class);
    }

    @Test
    void anAnswerThatCannotReachTheQuestionIsToBeSentAgain() {
        CompletableFuture<Decision> decision = ask();
        String id = b.questions().list().getFirst().id();
        loseCalls();
        CompletableFuture<Admission> admission = write(botB, "admin", "/approve " + id);
        pass(3);

        assertThat(admission.resultNow()).isInstanceOf(Admission.TryLater.class);
        assertThat(decision).isNotDone();
    }

    @Test
    void itIsDismissedFromAnotherNodeByThoseWhoMayAnswer() {
        CompletableFuture<Decision> decision = ask();
        String id = b.questions().list().getFirst().id();

        assertThat(b.questions().dismiss(id, Requester.of("chat", "other", false)))
                .isFalse();
        assertThat(b.questions().dismiss(id, Requester.ADMIN)).isTrue();
        assertThat(b.questions().dismiss(id, Requester.ADMIN)).isFalse();
        time.settle();
        assertThat(decision.resultNow()).isInstanceOf(Decision.Denied.class);
    }

    @Test
    void afterItsShardHasMovedItsIdApprovesNothing() {
        ask();
        String id = b.questions().list().getFirst().id();
        moveTo("b");
        HeldRun resumed = onB.live().getFirst();
        CompletableFuture<Decision> decision = resumed.call(() -> resumed.turn.ask(Question.approval("Now?", "")));

        assertThat(command("user", "/approve " + id)).contains("was withdrawn");
        assertThat(decision).isNotDone();
    }

    @Test
    void anApprovalDoesNotOvertakeTheDenialThatWasSentBeforeIt() {
        CompletableFuture<Decision> decision = ask();
        String id = b.questions().list().getFirst().id();
        nextCalls(InProcessCluster.Fate.REQUEST_LOST);

        var unused = write(botB, "admin", "/deny " + id);
        unused = write(botB, "admin", "/approve " + id);

        assertThat(decision).isNotDone();
        pass(3);
        assertThat(decision).as("once the denial has been refused").isDone();
    }
}
