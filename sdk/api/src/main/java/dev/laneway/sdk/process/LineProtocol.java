package dev.laneway.sdk.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a child that writes one message on each line, as in JSON-RPC, and notices when the child is lost. A child that
 * breaks the protocol or leaves a request unanswered is ended, since only a fresh one is in a known state. Write to it
 * with {@link ChildProcess#sendLine}. Any thread may call these methods.
 */
public final class LineProtocol {
    private static final Logger log = LoggerFactory.getLogger(LineProtocol.class);
    private static final int LONGEST_QUOTE = 200;

    private final String name;
    private final ChildProcess child;
    private final int mostMebibytes;
    private final CompletableFuture<IOException> loss = new CompletableFuture<>();

    /**
     * Reads nothing yet.
     *
     * @param name names the child in the log
     * @param mostMebibytes the size of the longest line that the child may write
     */
    public LineProtocol(String name, ChildProcess child, int mostMebibytes) {
        this.name = name;
        this.child = child;
        this.mostMebibytes = mostMebibytes;
    }

    /** Waits for the answer to a request, and throws its failure as an {@link IOException}. */
    public static <T> T await(CompletableFuture<T> answer) throws IOException, InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    /** Starts the one thread that hands over each whole line that is not blank, in order. Call it once. */
    public void read(LineReceiver receiver) {
        Thread.ofPlatform().daemon().name("child-" + child.pid() + "-stdout").start(() -> {
            String reason = "its output could not be handled";
            try (InputStream output = child.output()) {
                reason = readUntilLost(output, receiver);
            } catch (IOException closed) {
                reason = "its process ended";
            } finally {
                abandon(reason);
            }
        });
    }

    /**
     * Ends the child. The first reason given stands.
     *
     * @param reason a clause that senders may read, such as "it is not logged in"
     */
    public void abandon(String reason) {
        child.end();
        loss.complete(new IOException(reason));
    }

    /** Ends the child unless this answer comes in time, whether or not anybody still waits for it. */
    public void requireWithin(Duration limit, CompletableFuture<?> answer) {
        var unused = answer.copy()
                .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((result, failure) -> {
                    if (failure instanceof TimeoutException) {
                        abandon("it stopped answering");
                    }
                });
    }

    /** Present once the child is gone or given up. Its message is the reason. */
    public Optional<IOException> loss() {
        return loss.isDone() ? Optional.of(loss.join()) : Optional.empty();
    }

    /** Runs the action once the child is lost, at once if it already is. The action must not block. */
    public void onLoss(Consumer<IOException> action) {
        var unused = loss.thenAccept(action);
    }

    /** Returns the reason for the loss. */
    private String readUntilLost(InputStream output, LineReceiver receiver) throws IOException {
        byte[] buffer = new byte[8192];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
            for (int start = 0, end = 0; start < count; start = ++end) {
                while (end < count && buffer[end] != '\n') {
                    end++;
                }
                if (line.size() + end - start > (long) mostMebibytes << 20) {
                    log.warn("{} is ended: it wrote a line of over {} MiB.", name, mostMebibytes);
                    return "it wrote a line of over " + mostMebibytes + " MiB";
                }
                line.write(buffer, start, end - start);
                if (end < count) {
                    String text = line.toString(UTF_8);
                    line = new ByteArrayOutputStream();
                    if (!text.isBlank() && !receiver.receive(text)) {
                        log.warn("{} printed something that is not its protocol: {}", name, quote(text));
                        return "it printed something that is not its protocol";
                    }
                }
            }
        }
        return "its process ended";
    }

    /** A long line may be a broken message, with what people wrote in it. */
    private String quote(String line) {
        return line.length() > LONGEST_QUOTE ? line.length() + " characters" : child.redact(line);
    }

    /** Takes the child's lines, on the reading thread, which it must not block. */
    @FunctionalInterface
    public interface LineReceiver {
        /** Returns false if the line is no part of the protocol, which ends the child. */
        boolean receive(String line);
    }
}
