package dev.laneway.core.store;

import dev.laneway.core.message.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to load a session.
 *
 * @param open its messages that have no outcome, by rising number. A long text is left in the store.
 */
public record StoredSession(
        SessionRecord record, List<Entry> open, @Nullable RunRecord run) {}
