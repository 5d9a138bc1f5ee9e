package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run reads from the store on its own thread, while the store is away. */
class FailedReadsTest extends Scenario {
    @BeforeEach
    void aRunHasStateAndAFile() {
        start();
        send("a");
        run().act(turn -> {
            turn.state().put("key", "value");
            turn.state().append("entry");
        });
        run().answer();
        receive(direct("user", "b").attachment(Attachment.of("f.txt", "text/plain", "file".getBytes(UTF_8))));
        pass(5000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "logSize", "log", "openFile"})
    void aReadWaitsUntilTheStoreIsBack(String method) {
        CompletableFuture<String> read = readWhileAway(method);
        pass(20_000);
        assertThat(read).isNotDone();

        store.mend();
        pass(1000);

        assertThat(read).isCompletedWithValue("value entry file");
        run().answer();
        assertThat(state("b")).isEqualTo(ANSWERED);
    }

    @Test
    void aReadThatFailsWhileCommitsPassFailsItsRun() {
        store.failCalls("value", 1000);

        run().act(turn -> turn.state().get("key"));

        assertThat(state("b")).isEqualTo(FAILED);
    }

    private CompletableFuture<String> readWhileAway(String method) {
        store.fill();
        store.failCalls(method, 1000);
        HeldRun run = run();
        return run.call(() -> String.join(
                " ",
                run.turn.state().get("key").orElseThrow(),
                run.turn.state().newestFirst().iterator().next(),
                new String(
                        run.turn.messages().getFirst().attachments().getFirst().bytes(), UTF_8)));
    }
}
