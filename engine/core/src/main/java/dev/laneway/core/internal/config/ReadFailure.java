package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import dev.laneway.sdk.SetupException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewords an extension's failure to read its own subtree, which knows keys only from there down. */
public final class ReadFailure {
    static final String UNUSABLE = "cannot be used: ";

    private static final Pattern KEY = Pattern.compile("^(\\S+) has |'([^']+)'(?:: )?");

    private ReadFailure() {}

    /** The failure as the operator needs it: with their file and the full key. */
    public static SetupException explain(ConfigException failure, Config root, String group, String id) {
        ConfigObject subtree = root.getObject(ConfigUtil.joinPath(group, id));
        Key section = Key.ROOT.child(group).child(id);
        ConfigOrigin origin = failure.origin();
        String message = String.valueOf(failure.getMessage());
        if (origin != null && message.startsWith(origin.description() + ": ")) {
            message = message.substring(origin.description().length() + 2);
        }
        Matcher match = KEY.matcher(message);
        if (!match.find()) {
            return section.invalid(subtree.origin(), UNUSABLE + message);
        }
        String relative = Objects.requireNonNullElse(match.group(1), match.group(2));
        Place place = places(subtree, section, subtree.origin())
                .filter(each -> each.key().path().endsWith("." + relative)
                        && each.origin().equals(origin))
                .findFirst()
                .orElse(new Place(new Key(section.path() + "." + relative), subtree.origin(), subtree.origin()));
        String rest = message.substring(match.end());
        if (failure instanceof ConfigException.Missing) {
            return place.key().invalid(place.parent(), "is required.");
        }
        return place.key()
                .invalid(place.origin(), match.group(1) == null ? "is not valid: " + rest : "has " + rest + ".");
    }

    /** An extension's own refusal, at the line of the first of its keys that the refusal names, or else its section's. */
    public static SetupException explain(SetupException refusal, Config root, String group, String id) {
        Key section = Key.ROOT.child(group).child(id);
        Map<Key, ConfigValue> values = Tree.values(root.getObject(ConfigUtil.joinPath(group, id)), section);
        // An extension words its keys as those of its type's own section, also for a named account or agent.
        String message = String.valueOf(refusal.getMessage())
                .replaceAll(
                        Pattern.quote(group + "." + id.split("[/@]", 2)[0]) + "(?![\\w-])",
                        Matcher.quoteReplacement(section.path()));
        Matcher named =
                Pattern.compile(Pattern.quote(section.path()) + Key.BELOW).matcher(message);
        boolean namesKey = named.find();
        Key key = namesKey ? new Key(named.group()) : section;
        Key nearest = key;
        while (!nearest.equals(section) && !isWritten(values.get(nearest))) {
            nearest = nearest.parent();
        }
        boolean beginsWithKey = namesKey && message.startsWith(key.path() + " ");
        return key.invalid(
                Objects.requireNonNull(values.get(nearest)).origin(),
                beginsWithKey && !key.equals(section)
                        ? message.substring(key.path().length() + 1)
                        : UNUSABLE + message);
    }

    /** A default has the line of a reference.conf, which the operator cannot edit. */
    private static boolean isWritten(@Nullable ConfigValue value) {
        return value != null && !value.origin().description().contains("reference.conf");
    }

    private static Stream<Place> places(ConfigValue value, Key key, ConfigOrigin parent) {
        Stream<Place> below = Stream.empty();
        if (value instanceof ConfigObject object) {
            below = object.entrySet().stream()
                    .flatMap(child -> places(child.getValue(), key.child(child.getKey()), object.origin()));
        } else if (value instanceof ConfigList list) {
            below = IntStream.range(0, list.size())
                    .boxed()
                    .flatMap(index -> places(list.get(index), key.element(index), parent));
        }
        return Stream.concat(Stream.of(new Place(key, value.origin(), parent)), below);
    }

    private record Place(Key key, ConfigOrigin origin, ConfigOrigin parent) {}
}
