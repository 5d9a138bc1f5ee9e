package dev.laneway.examples.team;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.store.StoreException;
import dev.laneway.gateway.server.Gateway;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.SqliteStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;

/** Takes the configuration file, the directory of the bundled plugins, and a directory for its state. */
public final class TeamGateway {
    private TeamGateway() {}

    public static void main(String[] arguments) throws InterruptedException {
        Path home = Path.of(arguments[2]);
        try {
            Config config = ConfigFile.read(Path.of(arguments[0]), System.getenv());
            Laneway laneway = open(config, Path.of(arguments[1]), home, Clock.system(ZoneId.systemDefault()));
            Gateway gateway = Gateway.start(laneway, home, null);
            Runtime.getRuntime().addShutdownHook(new Thread(gateway::close));
            System.out.println("Open " + gateway.page() + " and sign in with the admin's token, which is in " + home);
        } catch (SetupException | StoreException refusal) {
            System.err.println(refusal.getMessage());
            System.exit(1);
        }
        // No thread of the engine keeps a program alive.
        Thread.currentThread().join();
    }

    /** Opened and not started, since the server must be listening to it before the first turn runs. */
    static Laneway open(Config config, Path plugins, Path home, Clock clock) {
        Laneway laneway = Laneway.builder()
                .config(config)
                .store(() -> SqliteStore.open(home.resolve("laneway.db")))
                .pluginDirectory(plugins)
                .pluginDataDirectory(home.resolve("data"))
                .localChannel("webchat")
                .defaultRuntimes("llm", "demo")
                .override(new TeamPolicy(clock))
                .open();
        laneway.subscribe(new Journal(laneway.lanes(), home.resolve("journal.txt")));
        return laneway;
    }
}
