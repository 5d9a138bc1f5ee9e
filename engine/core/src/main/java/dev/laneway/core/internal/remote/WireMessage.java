package dev.laneway.core.internal.remote;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.util.List;
import java.util.Optional;

/**
 * A message between nodes. A text that was left in the store stays there, so that an event about a long queue is short.
 *
 * @param text the whole text, or else its first words
 */
record WireMessage(
        long number,
        String id,
        String session,
        Origin origin,
        String text,
        boolean whole,
        long bytes,
        List<StoredFile> files,
        Details details,
        Handling handling,
        long admittedAt) {

    static WireMessage of(Message message) {
        Content content = message.content();
        Optional<String> whole = content.body().ifInMemory();
        return new WireMessage(
                message.number(),
                message.id(),
                message.session(),
                message.origin(),
                whole.orElseGet(content.body()::inMemory),
                whole.isPresent(),
                content.body().bytes(),
                content.files(),
                content.details(),
                message.handling(),
                message.admittedAt());
    }

    Message asMessage(Store store) {
        MessageText body = whole
                ? MessageText.of(text)
                : MessageText.stored(
                        bytes,
                        text,
                        () -> store.message(number)
                                .orElseThrow(() -> StoreException.gone(number))
                                .message()
                                .text());
        return new Message(number, id, session, origin, new Content(body, files, details), handling, admittedAt);
    }
}
