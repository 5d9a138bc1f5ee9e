package dev.laneway.gateway.openclaw;

import java.util.function.Function;

/**
 * One bot in OpenClaw's file.
 *
 * @param section that of its channel
 * @param own its entry under {@code accounts}, which may be absent
 */
record Account(Source root, Source section, Source own) {
    static final String DEFAULT = "default";

    String channel() {
        return section.name();
    }

    String name() {
        return Agents.id(own.name());
    }

    /** The account's own key, or else its channel's. */
    Source at(String... names) {
        return first(scope -> scope.at(names));
    }

    Source first(Function<Source, Source> key) {
        return Source.first(key.apply(own), key.apply(section));
    }

    Senders senders(Source list) {
        return Senders.in(list, channel(), root);
    }
}
