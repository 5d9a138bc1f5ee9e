package dev.laneway.core.config;

import com.typesafe.config.Config;
import java.util.List;

/** A configuration without the values that could not be read, as in a shell beside a service that has the secrets. */
public record PartialConfig(Config config, List<Gap> gaps) {
    public PartialConfig {
        gaps = List.copyOf(gaps);
    }

    /**
     * A key that was left out. A list is left out as a whole.
     *
     * @param fault why, with the file and the line
     * @param isLack whether the file is right, and only a variable or a file that it names is not to be had here
     */
    public record Gap(String key, String fault, boolean isLack) {}

    /**
     * The configuration, if nothing was left out.
     *
     * @throws ConfigFaults if anything was
     */
    public Config whole() {
        if (!gaps.isEmpty()) {
            throw new ConfigFaults(gaps.stream().map(Gap::fault).toList());
        }
        return config;
    }
}
