package dev.laneway.sdk.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LineProtocolTest {
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private ChildProcess child;
    private LineProtocol protocol;

    @AfterEach
    void endTheChild() {
        child.close();
    }

    @Test
    void givesWholeLinesInOrderAndNoLineThatBrokeOff() throws Exception {
        start("sh", "-c", "printf 'one\\n\\n \\ntwo\\nthr'");

        assertThat(awaitLoss()).isEqualTo("its process ended");
        assertThat(lines).containsExactly("one", "two");
    }

    @Test
    void aLongLineArrivesWholeAndJunkEndsTheChild() throws Exception {
        start("cat");
        String wide = "€".repeat(100_000);
        List.of(wide, "junk", "late").forEach(child::sendLine);

        assertThat(awaitLoss()).isEqualTo("it printed something that is not its protocol");
        assertThat(lines).containsExactly(wide);
        assertThat(child.isAlive()).isFalse();
    }

    @Test
    void aLineOverTheLimitEndsTheChild() throws Exception {
        start("cat");
        child.sendLine("x".repeat(1 << 20));
        child.sendLine("x".repeat((1 << 20) + 1));

        assertThat(awaitLoss()).isEqualTo("it wrote a line of over 1 MiB");
        assertThat(lines).hasSize(1);
    }

    @Test
    void anAnswerThatNeverComesEndsTheChildAndTheFirstReasonStands() throws Exception {
        start("cat");
        CompletableFuture<String> answer = new CompletableFuture<>();
        protocol.onLoss(answer::completeExceptionally);
        assertThat(protocol.loss()).isEmpty();
        protocol.requireWithin(Duration.ZERO, answer);

        assertThatThrownBy(() -> LineProtocol.await(answer)).hasMessage("it stopped answering");
        protocol.abandon("another reason");
        assertThat(awaitLoss()).isEqualTo("it stopped answering");
    }

    private void start(String program, String... arguments) throws IOException {
        child = ChildCommand.of(program, List.of(arguments)).start();
        protocol = new LineProtocol(program, child, 1);
        protocol.read(line -> !line.equals("junk") && lines.add(line));
    }

    private String awaitLoss() throws Exception {
        CompletableFuture<IOException> loss = new CompletableFuture<>();
        protocol.onLoss(loss::complete);
        return loss.get(30, TimeUnit.SECONDS).getMessage();
    }
}
