package dev.laneway.core.internal.post;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.StoredFile;
import dev.laneway.sdk.runtime.TurnMessage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The notes on posts that go ahead of a person's messages.
 *
 * @param upTo the number of the newest post that they cover; zero if there are no notes
 */
public record Briefing(List<TurnMessage> notes, long upTo) {
    static final Briefing NONE = new Briefing(List.of(), 0);

    /**
     * The most that notes and messages hold together, in UTF-8: about 1,000 tokens in any script. The notes get what the
     * messages leave, so they are never what takes a turn past the window of even a small model.
     */
    static final int TURN_BYTES = 3000;

    /** Set aside in each note for its heading, which a job's id and the count of omitted posts can make this long. */
    private static final int HEADING_BYTES = 250;

    private static final int LEAST_TEXT_BYTES = 150;
    private static final String CUT = "\n\n(The rest is cut.)";

    /** The newest post gets as much room as it needs, and each older one what is then left. */
    static Briefing of(List<Post> posts, int leftOut, List<Message> messages) {
        long room = TURN_BYTES - messages.stream().mapToLong(Briefing::bytes).sum();
        List<String> texts = new ArrayList<>();
        for (Post post : posts.reversed()) {
            room -= HEADING_BYTES;
            if (room < LEAST_TEXT_BYTES) {
                break;
            }
            texts.addFirst(cut(post.text(), (int) room));
            room -= Content.of(texts.getFirst()).textBytes();
        }
        int first = posts.size() - texts.size();
        List<TurnMessage> notes = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            notes.add(note(posts.get(first + i), texts.get(i), i == 0 ? leftOut + first : 0));
        }
        return notes.isEmpty()
                ? NONE
                : new Briefing(List.copyOf(notes), posts.getLast().number());
    }

    /** The notes, followed by these messages. */
    public List<TurnMessage> before(List<TurnMessage> messages) {
        return notes.isEmpty()
                ? messages
                : Stream.concat(notes.stream(), messages.stream()).toList();
    }

    /** The text, or as much of its start as fits in this many bytes together with the word that it was cut. */
    static String cut(String text, int bytes) {
        return fittingLength(text, bytes) == text.length()
                ? text
                : text.substring(0, fittingLength(text, bytes - CUT.length())) + CUT;
    }

    private static int fittingLength(String text, int bytes) {
        CharBuffer read = CharBuffer.wrap(text);
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(read, ByteBuffer.allocate(bytes), true);
        return read.position();
    }

    /** The size of an image or a PDF says little about what a model reads of it, so only text counts. */
    private static long bytes(Message message) {
        return message.content().textBytes()
                + message.content().files().stream()
                        .filter(file -> file.mediaType().startsWith("text/"))
                        .mapToLong(StoredFile::size)
                        .sum();
    }

    private static TurnMessage note(Post post, String text, int leftOut) {
        String heading = "[%s posted this in this chat at %s, for %s. It needs no answer.%s]"
                .formatted(
                        post.own() ? "You" : "Laneway",
                        Instant.ofEpochMilli(post.at())
                                .truncatedTo(ChronoUnit.MINUTES)
                                .atZone(ZoneId.systemDefault())
                                .toOffsetDateTime(),
                        post.source(),
                        leftOut == 0
                                ? ""
                                : " " + leftOut + (leftOut == 1 ? " earlier post is" : " earlier posts are")
                                        + " left out.");
        return TurnMessage.builder("post-" + post.number(), Origin.ENGINE, heading + "\n" + text)
                .role(TurnMessage.Role.ENGINE)
                .words(heading.length() + 1, heading.length() + 1 + text.length())
                .build();
    }
}
