package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import dev.laneway.core.Setup;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.config.ConfigFaults;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.core.config.Section;
import dev.laneway.core.store.StoreException;
import dev.laneway.gateway.home.AdminToken;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.HomeDatabase;
import dev.laneway.gateway.home.SandboxNeed;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.gateway.server.ConfigReview;
import dev.laneway.gateway.server.Gateway;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.net.Network;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What {@code laneway doctor} looks at. One fault hides only the checks that depend on it. */
final class Checkup {
    private final Home home;
    private final boolean online;
    private final @Nullable Consumer<String> wholeStore;
    private final List<Finding> findings = new ArrayList<>();

    /** @param wholeStore where the progress of a full check of the store goes; null for a quick check */
    Checkup(Home home, boolean online, @Nullable Consumer<String> wholeStore) {
        this.wholeStore = wholeStore;
        this.home = home;
        this.online = online;
    }

    List<Finding> findings() {
        check("jdk", this::jdk);
        check("home", this::homeDirectory);
        check("store", this::store);
        check("network", this::network);
        check("config", this::configuration);
        return List.copyOf(findings);
    }

    private void configuration() {
        PartialConfig written = home.partialConfig();
        int place = findings.size();
        List<String> faults = new ArrayList<>();
        try (Setup setup = home.inspect(written)) {
            gather(faults, () -> ConfigReview.checkOwnRules(written.config(), setup));
            gather(faults, () -> Gateway.check(setup, home.location()).forEach(weakness -> fail("gateway", weakness)));
            check("runtime", () -> runtimesAndChannels(setup, faults));
            setup.plugins().forEach(plugin -> faults.addAll(ConfigReview.faultsOf(plugin)));
            findings.addAll(AgentFindings.of(setup));
            check("sandbox", () -> pass("sandbox", setup.checkSandbox(SandboxNeed.clients(setup.config()))));
            plugins(setup.plugins());
            programs(setup, written.config());
            findings.addAll(online ? OnlineFindings.of(setup) : OnlineFindings.ofStarts(setup));
        } catch (SetupException refusal) {
            faults.addAll(ConfigFaults.in(refusal));
        }
        findings.addAll(place, verdicts(written, faults));
    }

    /** @param met the faults that the other checks ran into, which may only follow from a gap if there is one */
    private List<Finding> verdicts(PartialConfig written, List<String> met) {
        if (met.isEmpty() && written.gaps().isEmpty()) {
            return List.of(Finding.passed(
                    "config",
                    home.configFile()
                            .map(file -> file + " is valid.")
                            .orElse("There is no file, so the defaults apply.")));
        }
        boolean builds = Endpoint.find(home.location()).isEmpty();
        return ConfigReview.faults(home, written, builds, written.gaps().isEmpty() ? met : List.of()).stream()
                .map(fault -> Finding.failed("config", fault))
                .toList();
    }

    private static boolean gather(List<String> faults, Runnable check) {
        try {
            check.run();
            return true;
        } catch (SetupException refusal) {
            faults.addAll(ConfigFaults.in(refusal));
            return false;
        }
    }

    private void jdk() {
        String jdk = "Java " + Runtime.version() + " in " + System.getProperty("java.home");
        List<String> missing = Stream.of("java.sql", "java.net.http", "java.naming", "java.management")
                .filter(module -> ModuleLayer.boot().findModule(module).isEmpty())
                .toList();
        if (missing.isEmpty()) {
            pass("jdk", jdk + ".");
        } else {
            fail("jdk", jdk + " lacks " + String.join(", ", missing) + ". Set JAVA_HOME to a full JDK.");
        }
    }

    private void homeDirectory() throws IOException {
        Path directory = home.location();
        if (!Files.exists(directory)) {
            pass("home", directory + " will be made at the first start.");
        } else if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            fail("home", directory + " is not a directory that you can write to. Set LANEWAY_HOME to one.");
        } else if (!Files.exists(home.storeFile()) && !Files.exists(AdminToken.fileIn(directory))) {
            pass("home", directory + " is ready for the first start.");
        } else if (Files.getPosixFilePermissions(directory).stream()
                .allMatch(it -> it.name().startsWith("OWNER"))) {
            pass("home", directory + " is open to its owner alone.");
        } else {
            fail("home", directory + " is open to other users, and may hold secrets. Close it with chmod 700.");
        }
    }

    private void store() {
        Optional<HomeDatabase> database;
        try {
            database = home.database();
        } catch (SetupException unclear) {
            fail("store", "It was not checked, since the configuration does not say clearly where it is.");
            return;
        }
        if (database.isPresent()) {
            HomeDatabase.Health health = database.get().check();
            pass("store", health.summary());
            health.risks().forEach(risk -> fail("store", risk));
        } else if (!Files.exists(home.storeFile())) {
            pass("store", "It will be made at the first start.");
        } else if (Files.isWritable(home.storeFile())) {
            if (wholeStore != null) {
                home.checkWholeStore(wholeStore);
            }
            String verdict = wholeStore != null || home.checkStore()
                    ? " is sound."
                    : " passes a quick check. --full reads every page.";
            pass("store", home.storeFile() + verdict);
        } else {
            fail("store", home.storeFile() + " cannot be written. Give it back to this user, with mode 600.");
        }
    }

    /** As for the gateway, so that a plugin's check meets the same defaults as its work. */
    private void network() {
        Network.current().makeDefault();
        pass("network", Network.current().toString());
    }

    /** A second instance of a plugin could disturb a running gateway's, so that gateway is asked instead. */
    private void runtimesAndChannels(Setup setup, List<String> faults) {
        Optional<Admin> running = Admin.Running.at(home);
        if (running.isEmpty()) {
            if (!gather(faults, () -> setup.activate(true))) {
                return;
            }
            String runtime = setup.runtimeOf(Home.LOCAL_CHANNEL);
            pass(
                    "runtime",
                    runtime + " is the default, and accepts its settings."
                            + (online ? "" : " No model was called; --online calls it."));
            return;
        }
        try (Admin admin = running.get()) {
            JsonNode status = admin.call("status");
            pass("runtime", text(status, "runtime") + " is the running gateway's default.");
            if (status.has("storeTrouble")) {
                fail("store", text(status, "storeTrouble"));
            }
            findings.addAll(NodeReport.findings(status));
            for (JsonNode channel : status.path("channels")) {
                String health = text(channel, "health");
                String detail = text(channel, "id") + " is " + health + ". " + text(channel, "detail");
                findings.add(new Finding("channel", health.equals("healthy"), true, detail.strip()));
            }
            for (JsonNode inbox : status.path("inbox")) {
                if (inbox.path("setAside").asInt() > 0) {
                    fail(
                            "inbox",
                            "Events of %s that could not be parsed: %s. See laneway inbox list, then retry or discard them."
                                    .formatted(text(inbox, "channel"), text(inbox, "setAside")));
                }
            }
        }
    }

    private void plugins(List<PluginInfo> plugins) {
        List<String> sound = new ArrayList<>();
        for (PluginInfo plugin : plugins) {
            if (plugin.problem().equals(Optional.of(String.join("; ", ConfigReview.faultsOf(plugin))))) {
                // These are among the faults of the configuration.
                continue;
            }
            plugin.problem()
                    .ifPresentOrElse(
                            problem -> fail(
                                    "plugins",
                                    "%s: %s. Correct its settings, or replace or remove %s."
                                            .formatted(
                                                    plugin.id(),
                                                    problem.replaceFirst("\\.$", ""),
                                                    plugin.jar()
                                                            .map(Path::toString)
                                                            .orElse("it"))),
                            () -> sound.add(plugin.id()));
        }
        if (!sound.isEmpty()) {
            pass("plugins", String.join(", ", sound) + ".");
        }
    }

    /** Looks for each program that a {@code command} key of a runtime in use names. */
    private void programs(Setup setup, Config written) {
        Section settings = Section.root(setup.config());
        Set<String> inUse =
                new TreeSet<>(Section.root(written).section("runtimes").keys());
        inUse.add(setup.runtimeOf(Home.LOCAL_CHANNEL));
        settings.section("channels").keys().forEach(channel -> inUse.add(setup.runtimeOf(channel)));
        for (String runtime : inUse) {
            if (setup.config().root().get("runtimes") instanceof ConfigObject all
                    && all.get(runtime) instanceof ConfigObject own) {
                programs("runtimes." + runtime, own);
            }
        }
        setup.agents().forEach((agent, runtime) -> {
            if (setup.config().getObject("runtimes").get(runtime + "@" + agent) instanceof ConfigObject own) {
                programs("agents.entries." + agent + ".settings", own);
            }
        });
    }

    private void programs(String key, ConfigObject section) {
        Map<String, Object> values = section.unwrapped();
        if (values.get("command") instanceof String command) {
            ChildCommand program = ChildCommand.of(
                    command.strip().replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))),
                    List.of());
            if (values.get("env") instanceof Map<?, ?> environment && environment.get("PATH") instanceof String path) {
                program = program.withEnvironment(Map.of("PATH", path));
            }
            try {
                pass("program", key + " runs " + program.executable() + ".");
            } catch (IOException missing) {
                fail("program", key + ".command: " + missing.getMessage() + ". Install it, or give its full path.");
            }
        }
        section.forEach((name, value) -> {
            if (value instanceof ConfigObject nested && !name.equals("env")) {
                programs(key + "." + name, nested);
            }
        });
    }

    private void check(String subject, Check check) {
        try {
            check.run();
        } catch (SetupException | StoreException | IOException fault) {
            fail(subject, String.valueOf(fault.getMessage()));
        }
    }

    private void pass(String subject, String detail) {
        findings.add(Finding.passed(subject, detail));
    }

    private void fail(String subject, String detail) {
        findings.add(Finding.failed(subject, detail));
    }

    private interface Check {
        void run() throws IOException;
    }
}
