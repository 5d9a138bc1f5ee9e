package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.scenario.Scenario;
import dev.laneway.core.time.Timekeeper;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The check of a cron job throws just when the job is due. */
class ThrowingCronCheckTest extends Scenario {
    @Test
    void aFiringThatWouldHaveBeenSkippedIsNotListedAsFailed() {
        Sabotage sabotage = new Sabotage(time);
        with(builder -> builder.override(binder -> binder.bind(Timekeeper.class).toInstance(sabotage)));
        start("{ diagnostics: { enabled: false }, cron: { jobs: [{ id: 'news', every: '10m', prompt: 'p' }] } }");
        pass(Duration.ofMinutes(20).minusSeconds(1));

        sabotage.readsUntilThrow.set(1);
        pass(1000);

        assertThat(sabotage.thrown).hasValue(1);
        assertThat(laneway.tasks().list(10)).hasSize(1);
    }
}
