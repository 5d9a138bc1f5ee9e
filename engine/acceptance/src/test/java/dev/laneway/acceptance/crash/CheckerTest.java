package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.Evidence.Call;
import dev.laneway.acceptance.crash.Evidence.Listed;
import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.crash.Evidence.Sighting;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spoils the evidence of two well-answered messages in each way that the checker is there to find. */
class CheckerTest {
    private final Evidence evidence = new Evidence();

    @BeforeEach
    void twoMessagesAreAnswered() {
        for (int number = 1; number <= 2; number++) {
            String label = Labels.of(1, number);
            evidence.sent().add(new Sent(label, "followup", true));
            evidence.sightings().add(new Sighting(0, "chat", number, "running", label));
            evidence.calls().add(call(number, 0, 1, label, 10L * number, 10L * number + 5));
            evidence.sightings().add(new Sighting(0, "chat", number, "answered", label));
            evidence.history().add(new Listed(label, number, "answered", ""));
            evidence.stored().add(new Answer(number, List.of(label), false));
            evidence.posted().add(new Answer(number, List.of(label), false));
        }
        assertThat(Checker.check(evidence)).isEmpty();
    }

    @Test
    void aMessageThatVanished() {
        evidence.history().removeLast();
        assertFinds("lost");
    }

    @Test
    void aDocumentedLossExcusesNoOtherMessage() {
        evidence.sent().add(new Sent("c1m3", "followup", true));
        evidence.inFlight().add("c1m3");
        evidence.history().removeFirst();
        assertThat(Checker.check(evidence)).singleElement().asString().startsWith("lost: c1m1");
    }

    @Test
    void aFinishedTurnThatTriedAModelWhichWasDown() {
        evidence.turnedAway().add(call(3, 1, 1, "c1m2", 30, 35));
        assertFinds("run again");
    }

    @Test
    void aMessageThatWaitsForEver() {
        evidence.history().set(1, new Listed("c1m2", 2, "waiting", ""));
        assertFinds("lost");
    }

    @Test
    void anIdThatWasForgotten() {
        evidence.readmitted().add("c1m1");
        assertFinds("lost");
    }

    @Test
    void anOutcomeWithoutItsAnswer() {
        evidence.stored().removeLast();
        assertFinds("lost");
    }

    @Test
    void aFailureWithNoCause() {
        evidence.sent().add(new Sent("c1m3", "followup", true));
        evidence.history().add(new Listed("c1m3", 3, "failed", "the runtime threw"));
        assertFinds("lost");
    }

    @Test
    void anAnswerThatWasNeverDelivered() {
        evidence.posted().removeLast();
        assertFinds("lost");
    }

    @Test
    void aMessageAdmittedTwice() {
        evidence.history().add(new Listed("c1m2", 3, "answered", ""));
        assertFinds("two outcomes");
    }

    @Test
    void anOutcomeThatChanged() {
        evidence.history().set(1, new Listed("c1m2", 2, "cancelled", ""));
        assertFinds("two outcomes");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFinishedTurnThatRanAgain(int life) {
        evidence.calls().add(call(3, life, 1, "c1m2", 30, 35));
        assertFinds("run again");
    }

    @Test
    void aMessageWithTwoAnswers() {
        evidence.stored().add(evidence.stored().getLast());
        assertFinds("run again");
    }

    @Test
    void aFollowUpThatPassedAnother() {
        evidence.calls().set(0, call(1, 0, 1, "c1m2", 10, 15));
        evidence.calls().set(1, call(2, 0, 1, "c1m1", 20, 25));
        assertFinds("reordered");
    }

    @Test
    void aStoppedRunsRequestMayBeReadLateButTheConversationMustBeInOrder() {
        evidence.sent().addAll(List.of(new Sent("c1m3", "followup", true), new Sent("c1m4", "followup", true)));
        evidence.history().add(new Listed("c1m3", 3, "cancelled", ""));
        evidence.history().add(new Listed("c1m4", 4, "cancelled", ""));
        evidence.calls().add(new Call(3, 0, 1, 1, List.of("c1m3", "c1m4"), List.of("c1m4"), 30, 35));
        evidence.calls().add(call(4, 0, 1, "c1m3", 40, 45));
        assertThat(Checker.check(evidence)).isEmpty();

        evidence.calls().set(2, new Call(3, 0, 1, 1, List.of("c1m4", "c1m3"), List.of(), 30, 35));
        assertFinds("reordered");
    }

    @Test
    void aSteerMayPassTheSecondPhotoOfAFollowUpsAlbumButNotASteerOfItsOwn() {
        evidence.sent().add(new Sent("c1m3", "followup", true));
        evidence.sent().addAll(List.of(new Sent("c1m4", "steer", true), new Sent("c1m5", "steer", true)));
        evidence.history().add(new Listed("c1m3", 3, "cancelled", ""));
        evidence.history().add(new Listed("c1m5", 5, "cancelled", ""));
        evidence.history().add(new Listed("c1m4", 3, "cancelled", ""));
        evidence.calls().add(new Call(3, 0, 1, 1, List.of("c1m5", "c1m3", "c1m4"), List.of(), 30, 35));
        assertThat(Checker.check(evidence)).isEmpty();

        evidence.history().set(4, new Listed("c1m4", 4, "cancelled", ""));
        assertFinds("reordered");
    }

    @Test
    void answersDeliveredOutOfOrder() {
        Collections.reverse(evidence.posted());
        assertFinds("reordered");
    }

    @Test
    void modelCallsThatOverlap() {
        evidence.calls().set(1, call(2, 0, 1, "c1m2", 12, 25));
        assertFinds("two runs");
    }

    @Test
    void aRunThatBeganBeforeTheLastOneEnded() {
        Collections.swap(evidence.sightings(), 1, 2);
        assertFinds("two runs");
    }

    @Test
    void aRepeatWithoutItsMark() {
        evidence.posted().add(evidence.posted().getLast());
        assertFinds("sent again");
    }

    @Test
    void eachNodeMayTellOfAnOutcomeOnce() {
        evidence.sightings().add(new Sighting(0, 2, 7, "chat", 2, "answered", "c1m2"));
        assertThat(Checker.check(evidence)).isEmpty();

        evidence.sightings().add(new Sighting(0, 2, 8, "chat", 2, "answered", "c1m2"));
        assertFinds("two outcomes");
    }

    @Test
    void nodesThatTellOfDifferentOutcomes() {
        evidence.sightings().add(new Sighting(0, 2, 7, "chat", 2, "cancelled", "c1m2"));
        assertFinds("two outcomes");
    }

    @Test
    void anotherNodeMayResumeARunButNotOneThatHasEnded() {
        evidence.calls().add(call(3, 0, 2, "c1m2", 16, 17));
        assertThat(Checker.check(evidence)).isEmpty();

        evidence.calls().add(call(4, 1, 3, "c1m2", 30, 35));
        assertFinds("run again");
    }

    private static Call call(int id, int life, int node, String label, long arrivedAt, long answeredAt) {
        return new Call(id, life, node, 1, List.of(label), List.of(label), arrivedAt, answeredAt);
    }

    private void assertFinds(String rule) {
        assertThat(Checker.check(evidence)).singleElement().asString().startsWith(rule);
    }
}
