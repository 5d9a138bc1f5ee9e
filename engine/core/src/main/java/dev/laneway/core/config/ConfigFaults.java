package dev.laneway.core.config;

import com.typesafe.config.Config;
import dev.laneway.core.internal.config.FaultSearch;
import dev.laneway.core.internal.config.Key;
import dev.laneway.sdk.SetupException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The faults of one configuration. The message has each on a line of its own, in the order of the file. */
public final class ConfigFaults extends SetupException {
    private static final long serialVersionUID = 1L;

    private final String[] faults;

    /** @param faults at least one, each worded as by {@link Section#invalid} */
    public ConfigFaults(Collection<String> faults) {
        this(inOrder(faults).toArray(String[]::new));
    }

    private ConfigFaults(String[] faults) {
        super(String.join("\n", faults));
        this.faults = faults;
    }

    /** The faults that a failure reports: several if it is a {@code ConfigFaults}, and otherwise its message. */
    public static List<String> in(SetupException failure) {
        return failure instanceof ConfigFaults several
                ? List.of(several.faults)
                : List.of(String.valueOf(failure.getMessage()));
    }

    /**
     * Every fault, from a check that may stop at the first. The check is repeated without the keys that were at fault,
     * so it must have no lasting effect.
     *
     * @param check returns the faults that it finds, or throws them as a {@link SetupException}
     * @return in the order of the file, the gaps included; empty if the configuration is sound
     */
    public static List<String> search(PartialConfig written, Function<Config, List<String>> check) {
        FaultSearch search = new FaultSearch(written.config());
        written.gaps().forEach(gap -> search.leftOut(new Key(gap.key()), gap.fault()));
        return inOrder(search.run(config -> {
            try {
                return check.apply(config);
            } catch (SetupException failure) {
                return in(failure);
            }
        }));
    }

    private static List<String> inOrder(Collection<String> faults) {
        List<String> lines = new ArrayList<>();
        Set<String> told = new HashSet<>();
        for (String fault : faults.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Key::lineIn))
                .toList()) {
            // A section's valid keys are listed once, however many wrong ones it has.
            int listing = fault.indexOf(" The valid keys there are ");
            lines.add(listing < 0 || told.add(fault.substring(listing)) ? fault : fault.substring(0, listing));
        }
        return List.copyOf(lines);
    }
}
