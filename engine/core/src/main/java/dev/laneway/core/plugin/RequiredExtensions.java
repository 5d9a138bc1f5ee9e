package dev.laneway.core.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.config.Schema;
import dev.laneway.core.config.Section;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Which extensions are to be built. It only grows, and also holds for jars that arrive later. */
record RequiredExtensions(Set<String> runtimes, boolean channels, Set<String> configuredChannels)
        implements Predicate<Declaration> {
    /** Only what connects to nothing. */
    static RequiredExtensions passive(Config user) {
        return new RequiredExtensions(
                Set.of(), false, Section.root(user).section(Schema.CHANNELS).keys());
    }

    RequiredExtensions and(Set<String> moreRuntimes, boolean alsoChannels) {
        Set<String> all = new HashSet<>(runtimes);
        all.addAll(moreRuntimes);
        return new RequiredExtensions(all, channels || alsoChannels, configuredChannels);
    }

    @Override
    public boolean test(Declaration declaration) {
        String id = declaration.provided().id();
        boolean given = declaration.instance() != null;
        return switch (declaration.provided().kind()) {
            case CHANNEL -> channels && (given || configuredChannels.contains(id));
            case RUNTIME -> given || runtimes.contains(id);
            case DROP_STRATEGY, DEBOUNCE_DEFAULTS -> true;
        };
    }
}
