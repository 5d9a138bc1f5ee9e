package dev.laneway.testgateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QuestionsTest {
    private static final Question APPROVAL = Question.approval("Delete it?", "rm *notes*.txt");

    private final TestGateway gateway = TestGateway.builder()
            .admins("admin")
            .config("{ agents: { defaults: { maxConcurrent: 1 } } }")
            .start();

    @AfterEach
    void close() {
        gateway.close();
    }

    @Test
    void aButtonApprovesOnce() {
        gateway.send("tidy up");
        Future<Decision> first = gateway.agent().ask(APPROVAL);
        assertThat(gateway.replies().getLast()).contains(APPROVAL.text(), APPROVAL.details());
        String approve = gateway.sent().getLast().buttons().getFirst().command();
        gateway.press("Approve");
        assertThat(first.resultNow()).isEqualTo(new Decision.Approved(Sender.of("user")));

        Future<Decision> second = gateway.agent().ask(APPROVAL);
        gateway.send(approve);
        assertThat(second).isNotDone();
    }

    @Test
    void aChoiceHasAButtonForEachAnswer() {
        gateway.send("paint it");
        Future<Decision> decision = gateway.agent().ask(Question.choice("Which colour?", List.of("red", "green")));
        gateway.press(gateway.buttons().get(1));
        assertThat(decision.resultNow()).isEqualTo(new Decision.Chosen(1, Sender.of("user")));
        assertThatThrownBy(() -> gateway.press("blue")).hasMessageContaining("green");
    }

    @Test
    void inAGroupOnlyThePersonAskedOrAnAdminAnswers() {
        gateway.receive(InboundMessage.group("1", "team", Sender.of("ana"), true)
                .text("tidy up")
                .build());
        Future<Decision> own = gateway.agent().ask(APPROVAL);
        gateway.pressAs("ben", "Approve");
        assertThat(own).isNotDone();
        gateway.pressAs("ana", "Deny");
        assertThat(own.resultNow()).isInstanceOf(Decision.Denied.class);

        Future<Decision> admins = gateway.agent().ask(APPROVAL.forAdmin());
        gateway.pressAs("ana", "Approve");
        assertThat(admins).isNotDone();
        gateway.pressAs("admin", "Approve");
        assertThat(admins.resultNow()).isEqualTo(new Decision.Approved(Sender.of("admin")));
    }

    @Test
    void neitherAForwardNorAnEditApproves() {
        gateway.send("tidy up");
        Future<Decision> decision = gateway.agent().ask(APPROVAL);
        gateway.receive(InboundMessage.direct("1", "user", Sender.of("user"))
                .text("/approve")
                .forwardedFrom("Ben")
                .build());
        gateway.send("wait");
        gateway.edit("wait", "/approve");
        assertThat(decision).isNotDone();
    }

    @Test
    void silenceIsADenialAfterAnHourAndHoldsUpNobodyElse() {
        gateway.send("tidy up");
        Future<Decision> decision = gateway.agent().ask(APPROVAL);
        gateway.sendAs("ben", "hello");
        assertThat(gateway.state("hello")).isEqualTo("running");
        gateway.sendAs("ben", "/stop");

        gateway.advance(Question.PATIENCE.minusSeconds(1));
        assertThat(decision).isNotDone();
        gateway.advance(Duration.ofSeconds(1));
        assertThat(decision.resultNow()).isInstanceOf(Decision.Denied.class);
        gateway.agent().answer("left it");
        assertThat(gateway.state("tidy up")).isEqualTo("answered");
    }

    @Test
    void aButtonFromBeforeARestartApprovesNothing() {
        gateway.send("tidy up");
        Future<Decision> cut = gateway.agent().ask(APPROVAL);
        String approve = gateway.sent().getLast().buttons().getFirst().command();
        gateway.restart();
        assertThat(cut.exceptionNow()).isInstanceOf(InterruptedException.class);

        Future<Decision> other = gateway.agent().ask(Question.approval("Delete all?", "rm *"));
        gateway.send(approve);
        assertThat(other).isNotDone();
    }
}
