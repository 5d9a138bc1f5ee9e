package dev.laneway.sdk.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/**
 * The newest files that tools have given in a conversation, by number. They are in its state, so they are committed with
 * the record of the call that made them, and a resumed turn can send one without calling the tool again.
 */
final class ResultFiles {
    static final int MOST_FILES = 20;
    static final int MOST_BYTES = 2 * Attachment.MAX_BYTES;

    /** Holds "number:size" for each file, oldest first. The newest always stays, so no number is given twice. */
    private static final String INDEX_KEY = "laneway.files";

    private final ConversationState state;
    private final Lock lock = new ReentrantLock();

    ResultFiles(ConversationState state) {
        this.state = state;
    }

    /** Returns the file's number. The bytes are at most {@link Attachment#MAX_BYTES}. */
    long add(String name, String mediaType, byte[] bytes) {
        String value = String.join(" ", encode(name.getBytes(UTF_8)), encode(mediaType.getBytes(UTF_8)), encode(bytes));
        lock.lock();
        try {
            List<Stored> index = index();
            long number = index.isEmpty() ? 1 : index.getLast().number() + 1;
            index.add(new Stored(number, bytes.length));
            state.put(keyOf(number), value);
            while (index.size() > MOST_FILES
                    || index.stream().mapToLong(Stored::size).sum() > MOST_BYTES) {
                state.remove(keyOf(index.removeFirst().number()));
            }
            state.put(
                    INDEX_KEY,
                    index.stream()
                            .map(file -> file.number() + ":" + file.size())
                            .collect(Collectors.joining(" ")));
            return number;
        } finally {
            lock.unlock();
        }
    }

    Optional<Attachment> get(long number) {
        return state.get(keyOf(number))
                .map(value -> Arrays.stream(value.split(" ", -1))
                        .map(Base64.getDecoder()::decode)
                        .toList())
                .map(parts ->
                        Attachment.of(new String(parts.get(0), UTF_8), new String(parts.get(1), UTF_8), parts.get(2)));
    }

    private List<Stored> index() {
        return state.get(INDEX_KEY).stream()
                .flatMap(text -> Arrays.stream(text.split(" ", -1)))
                .map(entry -> entry.split(":", -1))
                .map(parts -> new Stored(Long.parseLong(parts[0]), Long.parseLong(parts[1])))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String keyOf(long number) {
        return INDEX_KEY + "." + number;
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private record Stored(long number, long size) {}
}
