package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one send carries. */
sealed interface Chunk {
    /** The question is the one that this chunk ends, if any. */
    record Text(String text, ReplyPart.@Nullable Question question) implements Chunk {}

    record File(StoredFile file) implements Chunk {}

    /** The chunks of these parts, with no text longer than the length. */
    static List<Chunk> of(List<ReplyPart> parts, int length) {
        List<Chunk> chunks = new ArrayList<>();
        for (ReplyPart part : parts) {
            switch (part) {
                case ReplyPart.Text(String text) ->
                    ReplySplitter.split(text, length).forEach(piece -> chunks.add(new Text(piece, null)));
                case ReplyPart.File(StoredFile file) -> chunks.add(new File(file));
                case ReplyPart.Question question -> {
                    List<String> pieces = ReplySplitter.split(question.text(), length);
                    for (int index = 0; index < pieces.size(); index++) {
                        chunks.add(new Text(pieces.get(index), index == pieces.size() - 1 ? question : null));
                    }
                }
            }
        }
        return chunks;
    }
}
