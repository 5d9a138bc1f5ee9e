package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Messages over a supervised child's pipes. The SDK's own transports start the process themselves, with no bond to the
 * gateway's life.
 */
final class ChildTransport extends Transport {
    private final ChildProcess child;

    private ChildTransport(ChildProcess child) {
        this.child = child;
    }

    static Transport over(String title, ChildProcess child) {
        ChildTransport transport = new ChildTransport(child);
        LineProtocol lines = new LineProtocol(title, child, Messages.MAX_BYTES >> 20);
        lines.onLoss(loss -> transport.end(String.valueOf(loss.getMessage())));
        lines.read(transport::receive);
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

    /** Many servers print a banner or a log here, so what is not a message does not end them. */
    private boolean receive(String line) {
        heard();
        // To pass over a message would leave its call waiting for ever.
        Messages.readWithinLimits(line)
                .ifPresentOrElse(
                        this::received,
                        () -> end("it wrote a message with too many values, too many levels or too large a number"));
        return true;
    }
}
