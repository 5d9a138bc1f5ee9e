package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.process.ChildProcess;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Messages over a supervised child's pipes. The SDK's own transports start the process themselves, with no bond to the
 * gateway's life.
 */
final class ChildTransport extends Transport {
    private static final Logger log = LoggerFactory.getLogger(ChildTransport.class);

    private final String title;
    private final ChildProcess child;

    private ChildTransport(String title, ChildProcess child) {
        this.title = title;
        this.child = child;
    }

    static Transport over(String title, ChildProcess child) {
        ChildTransport transport = new ChildTransport(title, child);
        Thread.ofPlatform().daemon().name("mcp-read").start(transport::read);
        return transport;
    }

    @Override
    void transmit(McpTransportRequest request, CompletableFuture<Outcome> outcome) {
        child.sendLine(Messages.write(request.message()));
        var unused = outcome.thenAccept(how -> {
            if (how == Outcome.CANCELLED) {
                cancelOnServer(request);
            }
        });
    }

    @Override
    CompletableFuture<?> send(JSONRPCMessage message) {
        child.sendLine(Messages.write(message));
        return CompletableFuture.completedFuture(true);
    }

    @Override
    void release() {
        child.end();
    }

    /** Looks at the whole tree, since the server is often the child of a launcher such as npx. */
    @Override
    boolean isStopped() {
        return ProcessHandle.of(child.pid()).stream()
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .anyMatch(ChildTransport::isStopped);
    }

    @Override
    boolean isLocal() {
        return true;
    }

    @Override
    String redactError(String text) {
        return child.redact(text);
    }

    /** Arguments and variables are often what a tool rightly speaks of, such as its directory. */
    @Override
    String redactOutput(String text) {
        return text;
    }

    private static boolean isStopped(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/status"), ISO_8859_1)
                    .contains("\nState:\tT");
        } catch (IOException goneOrNotLinux) {
            return false;
        }
    }

    private void read() {
        try (InputStream output = child.output()) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = output.read(); next >= 0; next = output.read()) {
                if (next == '\n') {
                    heard();
                    received(Messages.read(line.toString(UTF_8)));
                    line = new ByteArrayOutputStream();
                } else if (line.size() < Messages.MAX_BYTES) {
                    line.write(next);
                } else {
                    String reason = "it wrote a line of over " + (Messages.MAX_BYTES >> 20) + " MiB";
                    log.warn("{} is ended: {}.", title, reason);
                    end(reason);
                    return;
                }
            }
        } catch (IOException e) {
            log.debug("{} cannot be read: {}", title, e.getMessage());
        } finally {
            end("it ended before it answered");
        }
    }
}
