package dev.laneway.core.internal.config;

import com.typesafe.config.ConfigOrigin;
import java.util.ArrayList;
import java.util.List;

/** What is wrong with single values of a file whose other values can still be read. */
public final class Flaws {
    private final List<Flaw> found = new ArrayList<>();

    /**
     * One value's problem.
     *
     * @param isLack whether the file is right, and a variable or a file that it names is not to be had here
     */
    public record Flaw(Key key, ConfigOrigin origin, String problem, boolean isLack) {}

    void mistake(Key key, ConfigOrigin origin, String problem) {
        found.add(new Flaw(key, origin, problem, false));
    }

    void lack(Key key, ConfigOrigin origin, String problem) {
        found.add(new Flaw(key, origin, problem, true));
    }

    public List<Flaw> all() {
        return List.copyOf(found);
    }
}
