package dev.laneway.core.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OnlineChecksTest {
    private static final List<CheckResult> PASSED = List.of(CheckResult.passed("model", "answered"));

    private record Checkable(OnlineCheck check) implements AgentRuntime, OnlineCheck {
        @Override
        public RunResult run(Turn turn) {
            throw new AssertionError("A check runs no turn");
        }

        @Override
        public List<CheckResult> checkOnline() throws InterruptedException {
            return check.checkOnline();
        }
    }

    @Test
    void checksRunSideBySide() {
        CountDownLatch both = new CountDownLatch(2);
        OnlineCheck meeting = () -> {
            both.countDown();
            both.await();
            return PASSED;
        };

        assertThat(check(Duration.ofSeconds(30), Map.of("b", meeting, "a", meeting)))
                .containsExactly("a: " + PASSED, "b: " + PASSED);
    }

    @Test
    void aCheckThatGoesWrongHarmsOnlyItself() {
        assertThat(check(
                        Duration.ofSeconds(30),
                        Map.of(
                                "a",
                                        () -> {
                                            throw new StackOverflowError();
                                        },
                                "b",
                                        () -> {
                                            throw new SetupException("Set the key.");
                                        },
                                "c", () -> Arrays.asList(PASSED.getFirst(), null),
                                "d", List::of,
                                "e", () -> PASSED)))
                .satisfiesExactly(
                        a -> assertThat(a).isEqualTo("a: broken, java.lang.StackOverflowError"),
                        b -> assertThat(b).isEqualTo("b: broken, Set the key."),
                        c -> assertThat(c).startsWith("c: broken, java.lang.NullPointerException"),
                        d -> assertThat(d).isEqualTo("d: unchecked"),
                        e -> assertThat(e).isEqualTo("e: " + PASSED));
    }

    @Test
    void aCheckThatIgnoresItsInterruptIsGivenUp() {
        CompletableFuture<List<CheckResult>> never = new CompletableFuture<>();
        try {
            assertThat(check(Duration.ofMillis(1), Map.of("a", never::join)))
                    .containsExactly("a: broken, it did not return within 1ms");
        } finally {
            never.complete(PASSED);
        }
    }

    private static List<String> check(Duration limit, Map<String, OnlineCheck> checks) {
        PluginHost.Builder builder = PluginHost.builder();
        checks.forEach((id, check) -> builder.runtime(id, new Checkable(check)));
        try (PluginHost host = builder.load(ConfigFactory.empty())) {
            return host.check(CheckKind.ONLINE, Set.of(), limit).stream()
                    .map(outcome -> outcome.extension().id() + ": " + describe(outcome))
                    .toList();
        }
    }

    private static String describe(CheckOutcome outcome) {
        return switch (outcome) {
            case CheckOutcome.Checked checked -> checked.results().toString();
            case CheckOutcome.Broken broken -> "broken, " + broken.problem();
            case CheckOutcome.Unchecked unchecked -> "unchecked";
        };
    }
}
