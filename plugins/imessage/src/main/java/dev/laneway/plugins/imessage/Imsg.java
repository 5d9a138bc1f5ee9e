package dev.laneway.plugins.imessage;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.Receiver;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One imsg process, from a start to the next stop. When it is lost, the engine starts another. */
record Imsg(JsonRpcChild child, Receiver receiver, MessageReader reader, MessageWriter writer) {
    static final Duration READ_LIMIT = Duration.ofSeconds(30);

    static Imsg connect(ImessageSettings settings, ChannelContext context) throws IOException, InterruptedException {
        JsonRpcChild child = start(settings);
        try {
            boolean hasBridge = requireReady(child);
            Deliveries deliveries = new Deliveries(child, context, settings.pollInterval());
            Poller poller = new Poller(new Database(child), context, settings.pollInterval());
            child.onLoss(reason -> context.report(new Health.Disconnected(reason)));
            Receiver receiver = new Receiver();
            receiver.start(context, () -> {
                try {
                    poller.poll();
                    deliveries.check();
                } catch (IOException e) {
                    // The loss of the child is reported with its last words, once it has ended.
                    if (!child.isLost()) {
                        throw e;
                    }
                }
                Thread.sleep(settings.pollInterval());
            });
            return new Imsg(
                    child,
                    receiver,
                    new MessageReader(child, settings.name(), context),
                    new MessageWriter(child, hasBridge, deliveries, settings.sendPatience()));
        } catch (IOException | InterruptedException | RuntimeException e) {
            child.close();
            throw e;
        }
    }

    static JsonRpcChild start(ImessageSettings settings) throws IOException {
        ChildCommand command = ChildCommand.of(settings.command(), List.of("rpc"));
        try {
            command.executable();
        } catch (IOException missing) {
            throw new NotReady(
                    "Cannot run imsg: " + missing.getMessage() + ".",
                    "Install it on this Mac, or set channels.imessage.command to its path.");
        }
        return JsonRpcChild.start("imsg", command, (method, parameters) -> {});
    }

    /** Gives whether the bridge runs, without which there is no typing indicator and no quote. */
    static boolean requireReady(JsonRpcChild child) throws IOException, InterruptedException {
        JsonNode status;
        try {
            status = child.call("status", Map.of(), READ_LIMIT);
        } catch (JsonRpcException e) {
            if (e.code() == JsonRpcException.METHOD_NOT_FOUND) {
                throw new NotReady("This release of imsg is too old.", "Update it.");
            }
            throw e;
        } catch (IOException lost) {
            child.close();
            throw new IOException(lost.getMessage() + " " + child.errorTail(), lost);
        }
        if (!status.at("/database/ready").asBoolean(false)) {
            throw new NotReady(
                    "imsg cannot read the database of Messages.",
                    "Sign in to Messages, and give Full Disk Access to the program that starts the gateway.");
        }
        return status.at("/bridge/ready").asBoolean(false);
    }

    void disconnect() throws InterruptedException {
        try (child) {
            receiver.stop();
        }
    }

    /** Something that only the operator can mend. */
    static final class NotReady extends SetupException {
        private static final long serialVersionUID = 1L;

        final String problem;
        final String remedy;

        NotReady(String problem, String remedy) {
            super(problem + " " + remedy);
            this.problem = problem;
            this.remedy = remedy;
        }
    }
}
