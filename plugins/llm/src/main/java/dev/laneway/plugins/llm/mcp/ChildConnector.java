package dev.laneway.plugins.llm.mcp;

import dev.laneway.plugins.llm.config.McpServerSettings;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.Supervisor;
import java.io.IOException;
import java.util.function.Consumer;

/** Runs a server as a child process. */
final class ChildConnector implements Connector {
    private final McpServerSettings settings;
    private final Consumer<Listing> onListing;
    private final Supervisor<McpConnection> supervisor;

    ChildConnector(McpServerSettings settings, ChildCommand command, Consumer<Listing> onListing) {
        this.settings = settings;
        this.onListing = onListing;
        supervisor = new Supervisor<>(McpServer.titleOf(settings), command::start, this::connect);
    }

    @Override
    public McpConnection connection() throws McpFailure, InterruptedException {
        try {
            return supervisor.connection();
        } catch (IOException e) {
            throw e.getCause() instanceof McpFailure failure
                    ? failure
                    : new McpFailure(
                            Kind.NOT_DELIVERED,
                            String.valueOf(e.getMessage()),
                            "Install the program, or mend " + settings.key() + ".command.");
        }
    }

    @Override
    public void close() {
        supervisor.close();
    }

    private McpConnection connect(ChildProcess child) throws McpFailure, InterruptedException {
        try {
            return McpConnection.open(settings, ChildTransport.over(McpServer.titleOf(settings), child), onListing);
        } catch (McpFailure failure) {
            // Its last words are complete only once it is gone.
            child.close();
            String lastWords = child.errorTail();
            throw new McpFailure(
                    failure.kind(),
                    failure.problem(),
                    "Check the command, args and env of %s, which must start an MCP server on standard input and output.%s"
                            .formatted(settings.key(), lastWords.isEmpty() ? "" : " The program wrote: " + lastWords));
        }
    }
}
