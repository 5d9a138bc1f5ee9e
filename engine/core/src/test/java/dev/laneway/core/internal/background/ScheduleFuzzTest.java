package dev.laneway.core.internal.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.config.Section;
import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.SetupException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScheduleFuzzTest {
    private static final List<String> SAMPLES = List.of("0 9 * * MON-FRI", "*/15 1-5/2 1,15 JAN-jun *", "30 2 29 2 0");
    private static final Instant NOW = Instant.parse("2030-03-10T06:59:30Z");

    @Test
    void aScheduleFiresLaterOrIsRefusedByItsKey() throws Exception {
        assertThat(Fuzz.run(400, mutator -> mutator.text(mutator.pick(SAMPLES)), expression -> {
                    Schedule schedule;
                    try {
                        schedule = settings("job", expression).jobs.get("job").schedule();
                    } catch (SetupException refusal) {
                        assertThat(refusal.getMessage()).contains("cron.jobs[0].schedule");
                        return "refused";
                    }
                    assertThat(schedule.after(NOW).orElseThrow()).isAfter(NOW);
                    return "read";
                }))
                .containsExactly("read", "refused");
    }

    @Test
    void aJobsIdHasAtMost64Characters() {
        assertThat(settings("j".repeat(64), "* * * * *").jobs).hasSize(1);
        assertThatThrownBy(() -> settings("j".repeat(65), "* * * * *")).hasMessageContaining("up to 64");
    }

    private static BackgroundSettings settings(String id, String schedule) {
        Map<String, String> job =
                Map.of("id", id, "schedule", schedule, "timezone", "America/New_York", "prompt", "Go");
        return new BackgroundSettings(
                Section.root(ConfigFactory.parseMap(Map.of(
                        "cron.jobs",
                        List.of(job),
                        "agents.defaults.heartbeat",
                        Map.of("every", "0", "prompt", "Look")))),
                Set.of());
    }
}
