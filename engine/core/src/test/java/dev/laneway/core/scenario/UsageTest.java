package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.Usage.By;
import dev.laneway.core.api.Usage.Line;
import dev.laneway.core.store.Change;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsageTest extends Scenario {
    private void turn(String sender, long input, long output) {
        sendAs(sender, "hello");
        run().act(turn -> turn.reportTokens(input, output));
        run().answer();
    }

    private List<Line> lines(By by) {
        time.settle();
        return laneway.usage().report(by, 30).lines();
    }

    @Test
    void turnsAndTokensAddUpOverDaysAndRestarts() {
        start();
        turn("ann", 10, 1);
        turn("b:n", 500, 50);
        crash();
        turn("ann", 20, 2);
        pass(Duration.ofDays(1));
        turn("ann", 30, -3);

        assertThat(lines(By.SENDER)).containsExactly(new Line("chat:b:n", 1, 500, 50), new Line("chat:ann", 3, 60, 3));
        assertThat(lines(By.AGENT)).containsExactly(new Line("main", 4, 560, 53));
        assertThat(lines(By.DAY)).extracting(Line::turns).containsExactly(3L, 1L);
        assertThat(laneway.usage().report(By.SENDER, 1).lines()).containsExactly(new Line("chat:ann", 1, 30, 0));
    }

    @Test
    void usageIsWrittenOnceAndOnlyWithTheEndOfTheTurn() {
        start();
        send("hello");
        run().act(turn -> turn.reportTokens(10, 1));
        int before = store.commits.size();
        run().take();
        assertThat(store.commits).hasSize(before);

        run().answer();

        assertThat(store.commits.stream().filter(commit -> commit.toString().contains("space=usage:")))
                .singleElement()
                .matches(commit -> commit.stream().anyMatch(Change.AddReply.class::isInstance));
    }

    @Test
    void aTurnThatIsResumedOrStoppedCountsOnceWithAllItsTokens() {
        start();
        send("hello");
        run().act(turn -> turn.reportTokens(10, 1));
        restart();
        run().act(turn -> turn.reportTokens(20, 2));
        send("/stop");

        assertThat(lines(By.SENDER)).containsExactly(new Line("chat:user", 1, 30, 3));
    }

    @Test
    void aCommitThatFailsNeitherLosesNorDoublesAnything() {
        start();
        send("hello");
        run().act(turn -> turn.reportTokens(10, 1));
        store.fill();
        run().answer();
        store.mend();
        pass(Duration.ofSeconds(2));
        turn("user", 10, 1);

        assertThat(lines(By.SENDER)).containsExactly(new Line("chat:user", 2, 20, 2));
    }

    @Test
    void aSubagentCountsForItsPersonAndACronJobForNobody() {
        start("{ cron: { jobs: [{ id: 'j', every: '1h', prompt: 'p' }] } }");
        pass(Duration.ofHours(1));
        run().answer();
        send("hello");
        HeldRun parent = run();
        parent.act(turn -> turn.subagents().ask("look"));
        run().act(turn -> turn.reportTokens(Long.MAX_VALUE, 1));
        run().answer();
        parent.act(turn -> turn.reportTokens(5, 1));
        parent.answer();

        assertThat(lines(By.SENDER))
                .containsExactly(new Line("chat:user", 2, Long.MAX_VALUE, 2), new Line("", 1, 0, 0));
    }
}
