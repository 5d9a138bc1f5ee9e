package dev.laneway.core.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds all the faults of a configuration with readers that each stop at their first, as any plugin's does. It takes
 * the keys at fault out and checks again, until that shows nothing new. A fault that taking out may have caused, such as
 * a key that is now missing, is not reported.
 */
public final class FaultSearch {
    /** Each round loads the plugins, so a file with a thousand wrong values must not take a thousand. */
    private static final int MAX_ROUNDS = 40;

    /** A key this short is a whole channel or runtime, or more. Too much else depends on it to check without it. */
    private static final int DEPTH_OF_AN_EXTENSION = 2;

    /** Nothing that is taken out of a section can make its name or its type wrong. */
    private static final Pattern ABOUT_THE_NAME =
            Pattern.compile(" is not (a known key|provided by any plugin)|, not a section\\.");

    private final Config written;
    private final Map<Key, ConfigValue> values;
    private final Set<Key> out = new HashSet<>();
    private final Set<Key> reported = new HashSet<>();
    private final Set<String> faults = new LinkedHashSet<>();

    public FaultSearch(Config written) {
        this.written = written;
        this.values = Tree.values(written.root(), Key.ROOT);
    }

    /** Notes a fault whose key is not in the configuration any more. */
    public void leftOut(Key key, String fault) {
        out.add(key);
        faults.add(fault);
    }

    public List<String> run(Function<Config, List<String>> check) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<Key> next = new ArrayList<>();
            for (String fault : check.apply(Tree.without(written, out))) {
                Optional<Key> shown = Key.in(fault);
                if (shown.isEmpty()) {
                    faults.add(fault);
                    continue;
                }
                Key key = whereWritten(withWrittenIndexes(shown.get()), fault);
                boolean isNew =
                        reported.add(key) || !values.containsKey(key) || values.get(key) instanceof ConfigObject;
                if (isNew && (ABOUT_THE_NAME.matcher(fault).find() || !mayFollowFromTakingOut(key))) {
                    faults.add(fault.replace(": " + shown.get().path() + " ", ": " + key.path() + " "));
                }
                toTakeOut(key, fault).ifPresent(next::add);
            }
            if (!out.addAll(next)) {
                return List.copyOf(faults);
            }
        }
        faults.add("There may be more faults. Mend these first.");
        return List.copyOf(faults);
    }

    /** The elements of a list move up when one is taken out, but the operator counts those in the file. */
    private Key withWrittenIndexes(Key shown) {
        Key key = Key.ROOT;
        for (String step : shown.steps()) {
            if (step.startsWith("[")) {
                int index = Integer.parseInt(step.substring(1, step.length() - 1));
                for (int earlier = 0; earlier <= index; earlier++) {
                    if (out.contains(key.element(earlier))) {
                        index++;
                    }
                }
                key = key.element(index);
            } else {
                key = key.then(step);
            }
        }
        return key;
    }

    /** An account or an agent has keys that stand elsewhere in the file. A fault in one is to be mended there, once. */
    private Key whereWritten(Key key, String fault) {
        if (values.containsKey(key) || fault.contains(ReadFailure.UNUSABLE)) {
            return key;
        }
        String shared = withoutInstance(key);
        int line = Key.lineIn(fault);
        return values.entrySet().stream()
                .filter(other -> other.getValue().origin().lineNumber() == line
                        && withoutInstance(other.getKey()).equals(shared))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(key);
    }

    private static String withoutInstance(Key key) {
        return key.path()
                .replaceFirst("^(channels\\.[^.]+)\\.accounts\\.[^.]+", "$1")
                .replaceFirst("^(agents\\.entries\\.[^.]+\\.settings|runtimes\\.[^.]+)", "runtimes");
    }

    private boolean mayFollowFromTakingOut(Key key) {
        ConfigValue value = out.stream().anyMatch(taken -> taken.holds(key)) ? null : values.get(key);
        if (value == null || value instanceof ConfigObject) {
            Key section = value == null ? key.parent() : key;
            return out.stream().anyMatch(taken -> section.holds(taken) || taken.holds(section));
        }
        // Such as a binding that names an agent which was taken out.
        return Values.text(value)
                .filter(name -> out.stream()
                        .anyMatch(taken -> values.get(taken) instanceof ConfigObject
                                && taken.equals(taken.parent().child(name))))
                .isPresent();
    }

    /** The key itself; or, where a key is missing, the entry that lacks it. */
    private Optional<Key> toTakeOut(Key key, String fault) {
        Key entry = key;
        while (!entry.equals(Key.ROOT) && (!values.containsKey(entry) || out.contains(entry))) {
            entry = entry.parent();
        }
        boolean isTooMuch = entry.steps().size() <= DEPTH_OF_AN_EXTENSION
                && entry.equals(entry.outsideLists())
                && (!entry.equals(key) || fault.contains(ReadFailure.UNUSABLE));
        return isTooMuch ? Optional.empty() : Optional.of(entry);
    }
}
