package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.media.Picture;
import dev.laneway.sdk.runtime.ConversationState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The newest images of a conversation. They are values and not part of the log, so an old or refused one can be
 * deleted, and reading the log never costs an image that is not sent.
 */
final class Images {
    private static final String INDEX = "images";
    private static final int MOST_IMAGES = 20;
    /** The largest message's attachments in Base64, which is just below what a provider takes in one request. */
    private static final long MOST_CHARACTERS = 28_000_000;

    private final ConversationState state;
    private @Nullable List<Stored> index;

    Images(ConversationState state) {
        this.state = state;
    }

    /** Does not read the image. */
    boolean has(String key) {
        return index().stream().anyMatch(stored -> stored.key().equals(key));
    }

    Optional<String> get(String key) {
        return state.get(key);
    }

    Entry.Image add(Picture picture) {
        String key = "image." + UUID.randomUUID();
        List<Stored> all = index();
        all.add(new Stored(key, picture.base64().length()));
        state.put(key, picture.base64());
        while (all.size() > MOST_IMAGES
                || all.stream().mapToLong(Stored::length).sum() > MOST_CHARACTERS) {
            state.remove(all.removeFirst().key());
        }
        state.put(INDEX, Json.write(all));
        return new Entry.Image(key, picture.mediaType());
    }

    void remove(String key) {
        index().removeIf(stored -> stored.key().equals(key));
        state.remove(key);
        state.put(INDEX, Json.write(index()));
    }

    private List<Stored> index() {
        if (index == null) {
            index = state.get(INDEX)
                    .flatMap(text -> Json.read(text, Stored[].class))
                    .map(stored -> new ArrayList<>(List.of(stored)))
                    .orElseGet(ArrayList::new);
        }
        return index;
    }

    record Stored(String key, int length) {}
}
