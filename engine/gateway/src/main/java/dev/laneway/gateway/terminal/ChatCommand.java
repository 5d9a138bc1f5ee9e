package dev.laneway.gateway.terminal;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.console.SystemConsole;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.net.Network;
import dev.laneway.store.StoreInUseException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laneway chat}. */
@Command(
        name = "chat",
        description = {
            "Talk to an agent in this terminal.",
            "With piped input, it sends each line, prints the replies, and ends when the queue is empty."
        })
public final class ChatCommand implements Callable<Integer> {
    @Mixin
    private CommonOptions options = new CommonOptions();

    @Mixin
    private SessionOption session = new SessionOption();

    @Option(
            names = "--model",
            paramLabel = "PROVIDER/NAME",
            description = "The model, as openai/NAME, anthropic/NAME or ollama/NAME.")
    private @Nullable String model;

    @Option(
            names = "--base-url",
            paramLabel = "URL",
            description = "The model's server, such as http://127.0.0.1:8080/v1 for llama-server.")
    private @Nullable String baseUrl;

    @Override
    public Integer call() {
        Thread.ofVirtual().start(Protocol::preload);
        Network.current().makeDefault();
        Home home = options.home();
        try (EmbeddedEngine engine = new EmbeddedEngine(open(home), home.location(), session.agentId())) {
            return StandardStreams.run(new Chat(engine, session.key()));
        }
    }

    private Laneway open(Home home) {
        Config chosen = ModelChoice.over(home.config(), model, baseUrl);
        if (!chosen.isEmpty() && !session.agentId().equals(SessionKey.MAIN_AGENT)) {
            throw new SetupException("--model and --base-url are for the main agent. Another has its own settings.");
        }
        try {
            return home.engine(SystemConsole.find().isPresent() ? chosen : chosen.withFallback(Home.FAIL_AT_ONCE))
                    .foregroundOnly()
                    .open();
        } catch (StoreInUseException e) {
            throw new SetupException(
                    Endpoint.find(home.location())
                            .map(gateway -> "A gateway is running in " + home.location() + ", at " + gateway.url()
                                    + ". Use `laneway tui` to talk to it.")
                            .or(() -> home.database().map(database -> e.getMessage()))
                            .orElse(
                                    "Another `laneway chat` is using " + home.location() + ". Leave that one first."
                                            + " For several terminals at once, run `laneway serve`, and `laneway tui` in each."),
                    e);
        }
    }
}
