package dev.laneway.store.internal;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.Origin;
import java.util.HashMap;
import java.util.Map;

/** Keeps one copy of what repeats from message to message, since a session may have a thousand waiting. */
public final class SharedParts {
    private final Map<String, String> sessions = new HashMap<>();
    private final Map<Origin, Origin> origins = new HashMap<>();
    private final Map<Handling, Handling> handlings = new HashMap<>();
    private final Map<MessageProgress, MessageProgress> progresses = new HashMap<>();

    /** An equal entry, made of parts that earlier ones had wherever it can be. */
    public Entry in(Entry entry) {
        Message message = entry.message();
        return new Entry(
                new Message(
                        message.number(),
                        message.id(),
                        first(sessions, message.session()),
                        first(origins, message.origin()),
                        message.content(),
                        first(handlings, message.handling()),
                        message.admittedAt()),
                first(progresses, entry.progress()));
    }

    private static <T> T first(Map<T, T> known, T part) {
        return known.computeIfAbsent(part, same -> same);
    }
}
