package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.gateway.console.SystemConsole;
import dev.laneway.gateway.home.ClusterNode;
import dev.laneway.gateway.home.ClusterSettings;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.Installation;
import dev.laneway.gateway.home.SandboxNeed;
import dev.laneway.gateway.protocol.Protocol;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.net.Network;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code laneway serve}. */
@Command(
        name = "serve",
        description = "Run the gateway: the configured channels, the web page and the WebSocket protocol.")
public final class ServeCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private CommonOptions options = new CommonOptions();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Listen here, not on gateway.port. 0 takes a free port.")
    private @Nullable Integer port;

    @Override
    public Integer call() throws InterruptedException {
        CommandSpec command = requireNonNull(spec);
        if (port != null && (port < 0 || port > GatewaySettings.MAX_PORT)) {
            throw new ParameterException(
                    command.commandLine(),
                    "--port must be from 0 to " + GatewaySettings.MAX_PORT + ", not " + port + ".");
        }
        Thread.ofPlatform().daemon().name("laneway-preload").start(Protocol::preload);
        Network.current().makeDefault();
        Home home = options.home();
        // A hang-up that comes during the start waits for it, and does not end the process.
        CompletableFuture<Laneway> running = new CompletableFuture<>();
        Signals.register("HUP", () -> reload(running.join()));
        try {
            start(home, command.commandLine().getOut(), running);
        } catch (SetupException refused) {
            throw ConfigReview.explain(home, refused);
        }
        HeapTrimmer.startIfAsked();
        new CountDownLatch(1).await();
        return ExitCode.OK;
    }

    private void start(Home home, PrintWriter out, CompletableFuture<Laneway> running) {
        Config written = home.config();
        ImpliedDemo.check(written);
        Optional<ClusterSettings> cluster = ClusterSettings.from(written);
        Laneway laneway = cluster.isPresent()
                ? ClusterNode.open(home, cluster.get())
                : home.watchingEngine().open();
        SandboxNeed.enforce(laneway);
        laneway.reloads().follow(new FileChecks(home));
        // In place before any run starts, so that a signal during the start is a clean stop too and not a crash.
        CompletableFuture<Optional<Gateway>> started = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(laneway, started), "laneway-stop"));
        try {
            Gateway gateway = Gateway.start(laneway, home.directory(), port);
            started.complete(Optional.of(gateway));
            running.complete(laneway);
            greet(out, gateway, laneway.setup().runtimeOf(Home.LOCAL_CHANNEL));
        } finally {
            started.complete(Optional.empty());
        }
    }

    private static void greet(PrintWriter out, Gateway gateway, String runtime) {
        out.println("Laneway " + Installation.version() + " is listening on " + gateway.url() + ", with the runtime "
                + runtime + ".");
        if (SystemConsole.find().isPresent()) {
            String token = URLEncoder.encode(gateway.tokens().admin(), UTF_8).replace("+", "%20");
            out.println("Open " + gateway.page() + "#token=" + token);
        } else {
            out.println("Open " + gateway.page() + " and sign in with the token in "
                    + gateway.tokens().adminSource());
        }
        out.println("Or chat in a terminal: laneway tui");
        out.flush();
    }

    private static void reload(Laneway laneway) {
        try {
            var unused = laneway.reloads().apply();
        } catch (SetupException refused) {
            LOG.error("The configuration was not reloaded, and nothing was changed: {}", refused.getMessage());
        }
    }

    private static void stop(Laneway laneway, CompletableFuture<Optional<Gateway>> started) {
        boolean isNode = laneway.clusterShards().isPresent();
        // A node may wait long for the others, and has nothing to hand over until it has joined them.
        if (isNode && !started.isDone() && laneway.nodes().isEmpty()) {
            Runtime.getRuntime().halt(ExitCode.OK);
        }
        started.join().ifPresent(gateway -> stop(gateway, isNode));
    }

    private static void stop(Gateway gateway, boolean isNode) {
        if (isNode) {
            LOG.info("Stopping. Other nodes resume the live runs.");
        } else {
            LOG.info("Stopping. Live runs have {} s to end.", Laneway.STOP_GRACE.toSeconds());
        }
        gateway.close();
        LOG.info("Stopped.");
        // The JVM would report the signal in its exit status, which service managers take for a failure.
        Runtime.getRuntime().halt(ExitCode.OK);
    }
}
