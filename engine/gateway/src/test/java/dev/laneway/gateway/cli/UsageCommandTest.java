package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.RunResult;
import org.junit.jupiter.api.Test;

class UsageCommandTest extends CommandFixture {
    @Test
    void usageIsShownWithAndWithoutAGateway() {
        Laneway engine = serve(home.engine().runtime("counting", turn -> {
            turn.reportTokens(1200, 34);
            return RunResult.answer("done");
        }));
        engine.ask(Submission.to("s", "hello")
                        .sender(Sender.of("ann"))
                        .runtime("counting")
                        .build())
                .join();
        assertThat(run("usage").out()).containsPattern("app:ann +1 +1,200 +34");

        stopGateway();

        assertThat(run("usage", "--by", "Agent", "--json").json().path("usage"))
                .hasToString("[{\"name\":\"main\",\"turns\":1,\"inputTokens\":1200,\"outputTokens\":34}]");
        assertThat(run("usage", "--by", "day").out()).containsPattern("\n\\d{4}-\\d\\d-\\d\\d +1 ");
    }

    @Test
    void anUnusedHomeSaysSoAndAWrongOptionIsNamed() {
        assertThat(run("usage").out()).contains("No turn has run.");
        assertThat(home.storeFile()).doesNotExist();
        assertThat(run("usage", "--by", "week").status()).isEqualTo(2);
        assertThat(run("usage", "--days", "0").err()).contains("days must be from 1 to 3660");
    }
}
