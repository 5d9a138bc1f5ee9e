package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a runtime on a fake app-server. */
abstract class WithFakeCodex {
    @TempDir
    Path state;

    FakeCodex codex;
    CodexRuntime runtime;

    @BeforeEach
    final void start() throws IOException {
        codex = new FakeCodex();
        runtime = codex.runtime(state, UnaryOperator.identity());
    }

    @AfterEach
    final void stop() throws IOException {
        runtime.close();
        codex.close();
    }

    final void restart(UnaryOperator<Timing> timing) {
        runtime.close();
        runtime = codex.runtime(state, timing);
    }

    final FakeTurn run(String text) {
        return FakeTurn.of(text).start(runtime);
    }

    final FakeTurn next(FakeTurn previous, String text) {
        return FakeTurn.builder(text)
                .conversation(previous.conversation())
                .build()
                .start(runtime);
    }

    static String failureOf(FakeTurn turn) throws Exception {
        RunResult result = turn.awaitResult();
        assertThat(result).isInstanceOf(RunResult.Failed.class);
        return ((RunResult.Failed) result).reason();
    }
}
