package dev.laneway.acceptance.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.laneway.plugins.llm.fake.Picture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What became of the files, in both directions. A picture is known by the digest of its data URL, and a file by its name.
 *
 * @param picturesSent each picture that a person sent, by its message's label
 * @param picturesSeen the pictures in the model's requests, by chat
 * @param onTheirWay the files of which the model was told that they were sent
 * @param stored the files in the sessions' histories, at the end
 * @param shown the files that each chat shows, or that its client could fetch
 * @param excused the files that the outbox lists as undelivered, or of which a chat that takes none was told
 */
record FileEvidence(
        Map<String, String> picturesSent,
        Map<Integer, Set<String>> picturesSeen,
        Set<String> onTheirWay,
        List<String> stored,
        Map<Integer, List<ShownFile>> shown,
        Set<String> excused) {
    FileEvidence() {
        this(
                new HashMap<>(),
                new ConcurrentHashMap<>(),
                ConcurrentHashMap.newKeySet(),
                new ArrayList<>(),
                new HashMap<>(),
                new HashSet<>());
    }

    void noteSent(String label, byte[] picture) {
        picturesSent.put(label, digest(Picture.url(picture)));
    }

    void noteSeen(int chat, String url) {
        picturesSeen
                .computeIfAbsent(chat, first -> ConcurrentHashMap.newKeySet())
                .add(digest(url));
    }

    void noteShown(int chat, List<ShownFile> files) {
        shown.computeIfAbsent(chat, first -> new ArrayList<>()).addAll(files);
    }

    /** Whether the message had a picture, and that reached the model unchanged. */
    boolean wasSeen(String label) {
        return picturesSent.containsKey(label)
                && picturesSeen.getOrDefault(Labels.chat(label), Set.of()).contains(picturesSent.get(label));
    }

    private static String digest(String url) {
        return Hashing.sha256().hashString(url, UTF_8).toString();
    }
}
