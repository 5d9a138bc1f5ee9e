package dev.laneway.gateway.terminal;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.time.Duration;

/** An engine that lives as long as the chat does. */
final class EmbeddedEngine implements Host, AutoCloseable {
    private final Laneway laneway;
    private final Protocol protocol;
    private final Path home;
    private final String agent;

    /** @param laneway opened, and not yet started */
    EmbeddedEngine(Laneway laneway, Path home, String agent) {
        if (!laneway.setup().hasAgent(agent)) {
            String known = String.join(", ", laneway.setup().agents().keySet());
            laneway.close(Duration.ZERO);
            throw new SetupException("There is no agent \"" + agent + "\". Those configured are: " + known + ".");
        }
        this.agent = agent;
        this.home = home;
        this.laneway = laneway;
        protocol = new Protocol(laneway);
    }

    @Override
    public String name() {
        if (!agent.equals(SessionKey.MAIN_AGENT)) {
            return agent + " agent";
        }
        String runtime = laneway.setup().runtimeOf(Home.LOCAL_CHANNEL);
        String model = "runtimes.llm.model";
        return runtime.equals("llm") && laneway.setup().config().hasPath(model)
                ? laneway.setup().config().getString(model)
                : runtime + " agent";
    }

    @Override
    public Path downloads() {
        return Downloads.in(home);
    }

    @Override
    public GatewayClient dial(GatewayClient.Listener listener) {
        return GatewayClient.inProcess(protocol, listener);
    }

    /** The model on the command line is meant for this conversation, and not for what others have left waiting. */
    @Override
    public void start(String sessionKey) {
        laneway.startOnly(sessionKey);
    }

    @Override
    public void stop(Duration grace) {
        laneway.close(grace);
    }

    @Override
    public boolean stopsWithUs() {
        return true;
    }

    @Override
    public void close() {
        stop(Duration.ZERO);
        protocol.close();
    }
}
