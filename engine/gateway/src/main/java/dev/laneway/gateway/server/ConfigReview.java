package dev.laneway.gateway.server;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import dev.laneway.core.Setup;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.config.ConfigFaults;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.core.config.Section;
import dev.laneway.gateway.console.Quiet;
import dev.laneway.gateway.home.ClusterSettings;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.StoreOption;
import dev.laneway.sdk.SetupException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists every fault of a configuration once one is known, so that a single round of edits mends them all. */
public final class ConfigReview {
    /** Keys that most of OpenClaw's files have, and that Laneway's never do. */
    private static final List<String> OF_OPENCLAW = List.of(
            "agents.defaults.model",
            "agents.defaults.workspace",
            "agents.list",
            "auth.profiles",
            "channels.discord.dmPolicy",
            "channels.discord.guilds",
            "channels.telegram.dmPolicy",
            "channels.telegram.groupPolicy",
            "gateway.bind",
            "gateway.mode",
            "mcp.servers",
            "meta.lastTouchedVersion",
            "models.providers",
            "session.dmScope",
            "wizard");

    /** Where a fault is. That of a missing key is its section, which for an agent spans the lines that it inherits. */
    private static final String LINES = ": \\d+(?:-\\d+)?";

    /** A plugin has one problem, in which those of its instances are joined. Some are no fault of the file's. */
    private static final Pattern NEXT_PROBLEM = Pattern.compile("; (?=[^;]+?" + LINES + ": )");

    private static final Pattern ABOUT_A_KEY =
            Pattern.compile("^.+?" + LINES + ": (channels|runtimes|plugins|agents)\\.");

    private final Home home;
    private final boolean builds;
    private final Set<String> provided = new HashSet<>();

    private ConfigReview(Home home, boolean builds) {
        this.home = home;
        this.builds = builds;
    }

    /** A refused start or reload, with the other faults of the file beside its own. */
    static SetupException explain(Home home, SetupException refusal) {
        PartialConfig written;
        try {
            written = home.partialConfig();
        } catch (SetupException unreadable) {
            return refusal;
        }
        return new SetupException(String.join("\n", faults(home, written, true, ConfigFaults.in(refusal))), refusal);
    }

    /**
     * One line for each fault, in the order of the file, and last some advice if there is any.
     *
     * @param builds whether to build the runtimes and channels for a moment, so that they check their values
     * @param known the faults that have been met already
     */
    public static List<String> faults(Home home, PartialConfig written, boolean builds, List<String> known) {
        ConfigReview review = new ConfigReview(home, builds);
        List<String> searched = Quiet.get(() -> ConfigFaults.search(written, review::check));
        List<String> found = new ArrayList<>(searched);
        // The search may word a known fault better, as where an account only inherits the wrong key.
        Set<String> places = searched.stream().map(ConfigReview::place).collect(Collectors.toSet());
        known.stream().filter(fault -> !places.contains(place(fault))).forEach(found::add);
        ImpliedDemo.fault(written.config()).ifPresent(found::add);
        if (found.isEmpty()) {
            return found;
        }
        found.addAll(review.sectionsOfNoPlugin(written.config(), found));
        List<String> lines = new ArrayList<>(ConfigFaults.in(new ConfigFaults(found)));
        if (OF_OPENCLAW.stream().anyMatch(written.config()::hasPath)) {
            lines.add("This looks like OpenClaw's configuration. To translate it, run: laneway import openclaw "
                    + home.configFile().orElseThrow());
        }
        return lines;
    }

    /**
     * Checks what the program asks of a configuration beyond what the engine does.
     *
     * @throws SetupException for the first fault
     */
    public static void checkOwnRules(Config written, Setup setup) {
        var unused = GatewaySettings.from(Section.root(setup.config()).section("gateway"));
        checkStoreAndCluster(setup.config());
        ImpliedDemo.check(written);
    }

    /** Those of a plugin's problems that the configuration is the cause of. */
    public static List<String> faultsOf(PluginInfo plugin) {
        return plugin.problem().stream()
                .flatMap(NEXT_PROBLEM::splitAsStream)
                .filter(ABOUT_A_KEY.asPredicate())
                .toList();
    }

    /** @throws SetupException for the first fault in those two sections */
    static void checkStoreAndCluster(Config config) {
        var unusedStore = StoreOption.in(config);
        var unusedCluster = ClusterSettings.from(config);
    }

    private static String place(String fault) {
        return fault.replaceFirst("(?s)(" + LINES + "): .*", "$1");
    }

    private List<String> check(Config config) {
        List<String> faults = new ArrayList<>();
        try (Setup setup = home.inspectApart(config)) {
            setup.plugins().stream()
                    .flatMap(plugin -> plugin.provides().stream())
                    .forEach(each -> provided.add(each.kind().group() + "." + each.id()));
            try {
                var unused = Gateway.check(setup, home.location());
                checkStoreAndCluster(setup.config());
            } catch (SetupException fault) {
                faults.addAll(ConfigFaults.in(fault));
            }
            if (builds) {
                faults.addAll(refusalsOfPlugins(setup));
            }
        }
        return faults;
    }

    private static List<String> refusalsOfPlugins(Setup setup) {
        // It stops at the first runtime that refuses, and does not try that one again.
        Set<String> stops = new HashSet<>();
        for (boolean more = true; more; ) {
            try {
                setup.activate(true);
                more = false;
            } catch (SetupException refusal) {
                more = stops.add(String.valueOf(refusal.getMessage()));
            }
        }
        return setup.plugins().stream()
                .flatMap(plugin -> faultsOf(plugin).stream())
                .toList();
    }

    /** Alone they are only warnings, since a jar may come later. */
    private List<String> sectionsOfNoPlugin(Config written, List<String> faults) {
        Section root = Section.root(written);
        return Stream.of("channels", "runtimes", "plugins")
                .filter(group -> !provided.isEmpty() && written.root().get(group) instanceof ConfigObject)
                .flatMap(group -> root.section(group).keys().stream()
                        .filter(id -> !id.equals(Home.LOCAL_CHANNEL) && !provided.contains(group + "." + id))
                        .filter(id -> faults.stream().noneMatch(fault -> fault.contains(": " + group + "." + id + " ")))
                        .map(id -> root.section(group).invalid(id, "is not provided by any plugin that is loaded.")))
                .map(fault -> String.valueOf(fault.getMessage()))
                .toList();
    }
}
