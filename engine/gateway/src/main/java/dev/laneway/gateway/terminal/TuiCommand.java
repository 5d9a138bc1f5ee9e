package dev.laneway.gateway.terminal;

import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.sdk.net.Network;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laneway tui}. */
@Command(
        name = "tui",
        description = {
            "Talk to a running gateway in this terminal.",
            "On the gateway's own machine it needs no options."
        })
public final class TuiCommand implements Callable<Integer> {
    @Mixin
    private CommonOptions options = new CommonOptions();

    @Mixin
    private SessionOption session = new SessionOption();

    @Option(names = "--url", paramLabel = "URL", description = "The gateway, such as ws://127.0.0.1:18789.")
    private @Nullable String url;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "Your token. Prefer the variable " + RemoteGateway.TOKEN_VARIABLE
                    + ", which other users of this machine cannot see.")
    private @Nullable String token;

    @Override
    public Integer call() {
        RemoteGateway gateway = new RemoteGateway(
                options.home().location(), url, token != null ? token : System.getenv(RemoteGateway.TOKEN_VARIABLE));
        if (gateway.usesTls()) {
            Network.current().makeDefault();
        }
        return StandardStreams.run(new Chat(gateway, session.key()));
    }
}
