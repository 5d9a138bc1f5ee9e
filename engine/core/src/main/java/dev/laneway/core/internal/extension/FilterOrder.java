package dev.laneway.core.internal.extension;

import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.Nearest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ids in {@code messages.filters}. */
public record FilterOrder(List<String> ids) {
    private static final Logger LOG = LoggerFactory.getLogger(FilterOrder.class);

    public static FilterOrder from(Section root) {
        Section messages = root.section("messages");
        List<String> ids = messages.texts("filters");
        for (String id : ids) {
            if (Collections.frequency(ids, id) > 1) {
                throw messages.invalid("filters", "lists \"" + id + "\" twice");
            }
        }
        return new FilterOrder(List.copyOf(ids));
    }

    /** Refuses a mistyped id. Any other that is unknown may belong to a jar that is broken, or that comes later. */
    public void check(Section root, Set<String> provided) {
        List<String> unlisted =
                provided.stream().filter(id -> !ids.contains(id)).toList();
        for (String id : ids) {
            if (provided.contains(id)) {
                continue;
            }
            Optional<String> meant = Nearest.of(id, unlisted);
            if (meant.isPresent()) {
                throw root.section("messages")
                        .invalid(
                                "filters",
                                "lists \"" + id + "\", which is no filter; did you mean \"" + meant.get() + "\"?");
            }
            LOG.warn(
                    "No plugin provides the filter {}, which messages.filters lists. Every message is refused until one does.",
                    id);
        }
        unlisted.forEach(id -> LOG.warn("The filter {} does not run, because messages.filters does not list it", id));
    }
}
