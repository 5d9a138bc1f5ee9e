package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.Setup;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.StartCheck;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.util.List;
import org.junit.jupiter.api.Test;

class OnlineFindingsTest {
    /** A check that runs out of time has the same outcome as one that throws. */
    @Test
    void aStartCheckThatGivesNoResultIsAFault() {
        try (Setup setup = Laneway.builder().runtime("stuck", new Stuck()).inspect()) {
            assertThat(OnlineFindings.ofStarts(setup)).singleElement().satisfies(finding -> {
                assertThat(finding.ok()).isFalse();
                assertThat(finding.detail()).contains("stuck", "could not be checked", "no answer");
            });
        }
    }

    private static final class Stuck implements AgentRuntime, StartCheck {
        @Override
        public RunResult run(Turn turn) {
            return RunResult.answer("");
        }

        @Override
        public List<CheckResult> checkStart() {
            throw new IllegalStateException("no answer");
        }
    }
}
