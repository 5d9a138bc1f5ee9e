package dev.laneway.sdk.filter;

import static java.util.Objects.requireNonNull;

/** What a filter has decided. */
public sealed interface FilterResult {
    /** It goes on, with this text and these files. The caller cannot be changed, and the text is never a command. */
    record Passed(FilteredMessage message) implements FilterResult {
        public Passed {
            requireNonNull(message, "message");
        }
    }

    /** It goes no further, and nothing of it is stored. The chat is shown the reason. */
    record Refused(String reason) implements FilterResult {
        public Refused {
            requireNonNull(reason, "reason");
        }
    }

    static FilterResult pass(FilteredMessage message) {
        return new Passed(message);
    }

    static FilterResult refuse(String reason) {
        return new Refused(reason);
    }
}
