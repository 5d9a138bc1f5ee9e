package dev.laneway.core.internal.shard;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import org.jspecify.annotations.Nullable;

/**
 * The message that somebody wants cancelled.
 *
 * @param id its sender's id for it; null if it is named by its number
 * @param seen the state that it must still be in; null if any will do
 */
public record CancelTarget(
        @Nullable String id, long number, @Nullable MessageState seen) {
    boolean names(Message message) {
        return id == null ? message.number() == number : message.id().equals(id);
    }
}
