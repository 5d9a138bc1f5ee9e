package dev.laneway.core.internal.agent;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import dev.laneway.core.internal.config.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an account or an agent takes from the section that it is laid over. The engine knows plugins' keys only by name. */
final class Inheritance {
    private static final Pattern SECRET =
            Pattern.compile("(?i:token|secret|password|passwd|passphrase|credentials?|authorization|cookie|key)$"
                    // Only as whole words: "bypass" is none.
                    + "|(Pass|Auth|(^|[_-])(?i:pass|auth))$");
    private static final Pattern SECRETS = Pattern.compile("(?i)(tokens|secrets|passwords|cookies|keys)$");
    private static final Pattern WEBHOOK = Pattern.compile("(?i)^webhook");
    private static final Pattern URL = Pattern.compile("(?i)url$");
    private static final Pattern SERVICE = Pattern.compile("(?i)(provider|url)$");

    private Inheritance() {}

    /** With another's secrets or webhook, an account would be that other bot, and take its messages. */
    static ConfigObject ofAccount(ConfigObject own, ConfigObject channel) {
        ConfigObject inherited = without(channel, key -> isIdentity(key, channel.get(key)));
        // A group with no list of its own is open to allowFrom, so another allowFrom would open it to other people.
        if (own.containsKey("groups") || own.containsKey("allowFrom")) {
            inherited = inherited.withoutKey("groups");
        }
        return own.withFallback(inherited);
    }

    /** A key was written for one service, and must not be sent to another. A section within may name its own service. */
    static ConfigObject ofAgent(ConfigObject own, ConfigObject runtime) {
        boolean isElsewhere = own.keySet().stream()
                .anyMatch(key -> SERVICE.matcher(key).find() && !text(own, key).equals(text(runtime, key)));
        ConfigObject inherited = isElsewhere ? withoutKeysOfService(runtime, own) : runtime;
        ConfigObject merged = own.withFallback(inherited);
        for (String key : own.keySet()) {
            // The names of variables are not those of settings.
            if (!key.equals("env")
                    && own.get(key) instanceof ConfigObject section
                    && inherited.get(key) instanceof ConfigObject shared) {
                merged = merged.withValue(key, ofAgent(section, shared));
            }
        }
        return merged;
    }

    private static ConfigObject withoutKeysOfService(ConfigObject runtime, ConfigObject own) {
        ConfigObject rest = without(runtime, key -> isSecret(key, runtime.get(key)) || key.equals("headers"));
        for (String key : rest.keySet()) {
            if (rest.get(key) instanceof ConfigList list) {
                List<ConfigValue> kept = list.stream()
                        .filter(item -> !(item instanceof ConfigObject section && wouldFollow(section, runtime, own)))
                        .toList();
                if (kept.size() < list.size()) {
                    rest = rest.withValue(key, Values.of(kept, list.origin()));
                }
            }
        }
        return rest;
    }

    /** An item of a list, such as a fallback model, that names no service of its own sends its key to the section's. */
    private static boolean wouldFollow(ConfigObject item, ConfigObject runtime, ConfigObject own) {
        Optional<String> provider = text(item, "provider");
        boolean hasOwnProvider = provider.isPresent()
                && text(runtime, "provider").isPresent()
                && !provider.equals(text(runtime, "provider"))
                && !provider.equals(text(own, "provider"));
        boolean hasOwnAddress = item.keySet().stream()
                .anyMatch(key -> URL.matcher(key).find() && text(item, key).isPresent());
        return !hasOwnProvider
                && !hasOwnAddress
                && item.keySet().stream().anyMatch(key -> isSecret(key, item.get(key)));
    }

    /** Whether only the account says which bot it is. Where a program holds the login, its own program says so. */
    static boolean isLeftTo(ConfigObject account, ConfigObject channel) {
        return !hasIdentity(channel)
                && (hasIdentity(account) || (account.containsKey("command") && !channel.containsKey("command")));
    }

    static boolean hasIdentity(ConfigObject section) {
        return section.keySet().stream().anyMatch(key -> isIdentity(key, section.get(key)));
    }

    static Optional<String> text(ConfigObject section, String key) {
        return Optional.ofNullable(section.get(key)).flatMap(Values::text).map(String::strip);
    }

    /** A section that holds a secret counts as a whole, since what stands beside the secret belongs to its holder. */
    private static boolean isIdentity(String key, @Nullable ConfigValue value) {
        return isSecret(key, value)
                || WEBHOOK.matcher(key).find()
                || key.equals("account")
                // The keys of "groups" are the names of chats.
                || (!key.equals("groups") && holdsIdentity(value));
    }

    private static boolean holdsIdentity(@Nullable ConfigValue value) {
        return (value instanceof ConfigObject section && hasIdentity(section))
                || (value instanceof ConfigList list && list.stream().anyMatch(Inheritance::holdsIdentity));
    }

    /** A plural counts only for a list, since "contextTokens" is a number. */
    private static boolean isSecret(String key, @Nullable ConfigValue value) {
        return SECRET.matcher(key).find()
                || (SECRETS.matcher(key).find() && value instanceof ConfigList list && !list.isEmpty());
    }

    private static ConfigObject without(ConfigObject section, Predicate<String> dropped) {
        ConfigObject rest = section;
        for (String key : section.keySet()) {
            rest = dropped.test(key) ? rest.withoutKey(key) : rest;
        }
        return rest;
    }
}
