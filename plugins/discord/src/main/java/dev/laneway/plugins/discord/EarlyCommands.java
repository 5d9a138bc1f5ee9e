package dev.laneway.plugins.discord;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A second way to the engine, for commands such as {@code /stop} whose line is held up. A command keeps its place in
 * the line too, so nothing that follows it can come first; the engine knows the repeat.
 */
final class EarlyCommands {
    /** Long enough for a line that is moving, so that a command does not pass the message sent just before it. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final int MAX_WAITING = 200;

    private final ChannelLines lines;

    EarlyCommands(Consumer<Throwable> onFailure) {
        lines = new ChannelLines(onFailure);
    }

    /** Takes the early step, unless the step that this returns for the command's own line has begun in time. */
    ChannelLines.Step add(String channelId, ChannelLines.Step early, ChannelLines.Step inTurn) {
        CountDownLatch turn = new CountDownLatch(1);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        if (lines.backlog(channelId) < MAX_WAITING) {
            lines.add(channelId, () -> {
                if (!turn.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    early.run();
                }
            });
        }
        return () -> {
            turn.countDown();
            inTurn.run();
        };
    }

    void close() throws InterruptedException {
        lines.close();
    }
}
