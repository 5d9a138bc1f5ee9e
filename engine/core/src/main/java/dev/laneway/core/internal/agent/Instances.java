package dev.laneway.core.internal.agent;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.config.Values;
import dev.laneway.core.message.AccountId;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.Route;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each account and each agent a whole section of its own, under its {@linkplain InstanceIds id}. Whatever reads the
 * sections of channels or runtimes then needs to know nothing of either.
 */
public final class Instances {
    private static final Logger LOG = LoggerFactory.getLogger(Instances.class);
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    private Instances() {}

    /** The configuration with those sections. An agent that names no runtime gets the default one. */
    public static Config expand(Config written, Optional<String> defaultRuntime) {
        Section root = Section.root(written);
        for (String group : List.of("channels", "runtimes")) {
            for (String id : root.section(group).keys()) {
                if (InstanceIds.nameOf(id).isPresent()) {
                    throw root.invalid(group, "cannot hold \"" + id + "\": an id has no slash and no at sign.");
                }
            }
        }
        return withAgents(withAccounts(written.root(), root), root, defaultRuntime)
                .toConfig();
    }

    private static ConfigObject withAccounts(ConfigObject written, Section root) {
        Section channels = root.section("channels");
        ConfigObject all = child(written, "channels");
        for (String channel : channels.keys()) {
            if (all.get(channel) instanceof ConfigObject section && section.containsKey("accounts")) {
                all = all.withoutKey(channel);
                for (var account :
                        accountsOf(channels.section(channel), section).entrySet()) {
                    all = all.withValue(new AccountId(channel, account.getKey()).id(), account.getValue());
                }
            }
        }
        return channels.keys().isEmpty() ? written : written.withValue("channels", all);
    }

    private static Map<String, ConfigObject> accountsOf(Section channel, ConfigObject written) {
        Section named = channel.section("accounts");
        checkNames(named, Route.DEFAULT_ACCOUNT);
        ConfigObject shared = written.withoutKey("accounts");
        Map<String, ConfigObject> accounts = new LinkedHashMap<>();
        accounts.put(Route.DEFAULT_ACCOUNT, shared);
        for (String name : named.keys()) {
            var unused = named.section(name);
            ConfigObject own = child(child(written, "accounts"), name);
            if (!name.equals(Route.DEFAULT_ACCOUNT)
                    && !own.containsKey("allowFrom")
                    && Inheritance.hasIdentity(shared)
                    && channel.texts("allowFrom").contains("*")) {
                LOG.warn(named.invalid(name, "inherits allowFrom, and so lets everybody in. Give it a list of its own.")
                        .getMessage());
            }
            accounts.put(
                    name,
                    name.equals(Route.DEFAULT_ACCOUNT) ? own.withFallback(shared) : Inheritance.ofAccount(own, shared));
        }
        // A section that leaves the logins to its accounts only holds what they share.
        if (!named.has(Route.DEFAULT_ACCOUNT)
                && accounts.values().stream().anyMatch(account -> Inheritance.isLeftTo(account, shared))) {
            accounts.remove(Route.DEFAULT_ACCOUNT);
        }
        checkTokensDiffer(named, accounts);
        return accounts;
    }

    private static void checkTokensDiffer(Section named, Map<String, ConfigObject> accounts) {
        Map<String, String> holders = new HashMap<>();
        accounts.forEach((name, section) -> {
            for (String key : section.keySet()) {
                Optional<String> token = Inheritance.text(section, key)
                        .filter(text ->
                                !text.isEmpty() && key.toLowerCase(Locale.ROOT).endsWith("token"));
                String other = token.isEmpty() ? null : holders.putIfAbsent(key + "=" + token.get(), name);
                if (other != null) {
                    throw named.section(name)
                            .invalid(
                                    key,
                                    "is the same as that of the account " + other
                                            + ". The two would take each other's messages, so each needs its own.");
                }
            }
        });
    }

    private static ConfigObject withAgents(ConfigObject written, Section root, Optional<String> defaultRuntime) {
        Section entries = root.section("agents").section("entries");
        if (entries.keys().isEmpty()) {
            return written;
        }
        checkNames(entries, SessionKey.MAIN_AGENT);
        ConfigObject shared = child(written, "runtimes");
        Map<String, ConfigValue> runtimes = new HashMap<>(shared);
        Map<String, ConfigValue> rest = new HashMap<>();
        for (String agent : entries.keys()) {
            Section entry = entries.section(agent);
            String runtime = entry.text("runtime")
                    .or(() -> defaultRuntime)
                    .orElseThrow(() -> entry.invalid("runtime", "is missing, and there is no default runtime."));
            if (InstanceIds.nameOf(runtime).isPresent()) {
                throw entry.invalid("runtime", "must be the id of a runtime, which has no slash and no at sign.");
            }
            var unused = entry.section("settings");
            ConfigObject whole = child(child(child(written, "agents"), "entries"), agent);
            ConfigObject merged = Inheritance.ofAgent(child(whole, "settings"), child(shared, runtime));
            // The main agent is the runtime's default instance, and so keeps the data that it had before it was named.
            if (!agent.equals(SessionKey.MAIN_AGENT)) {
                runtimes.put(InstanceIds.ofAgent(runtime, agent), merged);
            } else if (entry.has("settings")) {
                runtimes.put(runtime, merged);
            }
            rest.put(agent, whole.withoutKey("settings").withValue("runtime", Values.of(runtime, whole.origin())));
        }
        ConfigObject agents = child(written, "agents");
        return written.withValue("runtimes", Values.of(runtimes, shared.origin()))
                .withValue("agents", agents.withValue("entries", Values.of(rest, agents.origin())));
    }

    /** Names become parts of keys, addresses and directories, and some file systems ignore the case of letters. */
    private static void checkNames(Section named, String builtIn) {
        Map<String, String> seen = new HashMap<>(Map.of(builtIn, builtIn));
        for (String name : named.keys()) {
            if (!NAME.matcher(name).matches()) {
                throw named.invalid(
                        name,
                        "needs another name: up to 64 letters, digits, dashes and underscores, from a letter or digit on.");
            }
            String twin = seen.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
            if (twin != null && !twin.equals(name)) {
                throw named.invalid(name, "differs from " + twin + " only in the case of its letters.");
            }
        }
    }

    private static ConfigObject child(ConfigObject parent, String key) {
        return parent.get(key) instanceof ConfigObject child
                ? child
                : (ConfigObject) Values.of(Map.of(), parent.origin());
    }
}
