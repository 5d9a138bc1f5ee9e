package dev.laneway.core.internal.delivery;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts Markdown into chunks that a platform takes. Only white space at a cut is lost. A cut falls between paragraphs if
 * it can, else between lines, else between words, and never inside a surrogate pair. A code fence that spans a cut is
 * closed before it and opened again after it, within the limit.
 */
public final class ReplySplitter {
    /** A zero-width space. It keeps a piece of a line, which a cut has put on a line of its own, from being a fence. */
    private static final String NOT_A_FENCE = "\u200B";

    private final int limit;
    private final List<String> chunks = new ArrayList<>();
    private final StringBuilder chunk = new StringBuilder();
    private @Nullable Fence open;

    /** Where the chunk's own text begins, after any fence that was opened again. */
    private int bodyStart;

    /** The end of the last blank line of the chunk that lies outside a fence. */
    private int paragraphEnd;

    /** Whether the last line opened a fence. */
    private boolean justOpened;

    private ReplySplitter(int limit) {
        this.limit = limit;
    }

    /**
     * The chunks, in order; none for a blank text.
     *
     * @param limit in UTF-16 units; at least 50
     */
    public static List<String> split(String text, int limit) {
        ReplySplitter splitter = new ReplySplitter(limit);
        text.lines().forEach(splitter::add);
        splitter.cut();
        return splitter.chunks;
    }

    private void add(String line) {
        Fence next = Fence.after(open, line);
        if (open == null && next != null && next.closing().length() > limit / 8) {
            // Closing and reopening so wide a fence would leave no room for its content, so it counts as text.
            next = null;
        }
        if (open != null && next == null) {
            // Room for the closing line is always kept.
            chunk.append(open.closing()).append('\n');
            open = null;
            return;
        }
        int reserve = next == null ? 0 : next.closing().length() + 1;
        if (!fits(line, reserve) && paragraphEnd >= limit / 2) {
            emit(chunk.substring(0, paragraphEnd));
            chunk.delete(0, paragraphEnd);
            bodyStart = 0;
            paragraphEnd = 0;
        }
        if (!fits(line, reserve) && chunk.length() > bodyStart) {
            moveOn();
        }
        justOpened = open == null && next != null;
        open = next;
        if (fits(line, reserve)) {
            chunk.append(line).append('\n');
        } else {
            addPieces(line, reserve + NOT_A_FENCE.length());
        }
        if (open == null && line.isBlank()) {
            paragraphEnd = chunk.length();
        }
    }

    private boolean fits(String line, int reserve) {
        return chunk.length() + line.length() + reserve <= limit;
    }

    /** Begins a new chunk. A fence that has no content yet moves into it, and leaves no empty block behind. */
    private void moveOn() {
        if (justOpened && open != null && chunk.toString().endsWith(open.reopening())) {
            emit(chunk.substring(0, chunk.length() - open.reopening().length()));
            chunk.setLength(bodyStart);
        }
        cut();
    }

    private void addPieces(String line, int reserve) {
        int start = 0;
        while (chunk.length() + line.length() - start + reserve > limit) {
            int end = breakBefore(line, start, start + limit - reserve - chunk.length());
            addPiece(line.substring(start, end));
            cut();
            start = end;
        }
        addPiece(line.substring(start));
    }

    private void addPiece(String piece) {
        boolean passesForAFence = !justOpened && Fence.after(null, piece) != null;
        chunk.append(passesForAFence ? NOT_A_FENCE : "").append(piece).append('\n');
        justOpened = false;
    }

    private static int breakBefore(String line, int start, int end) {
        for (int at = end; at > start + (end - start) / 2; at--) {
            if (line.charAt(at - 1) == ' ') {
                return at;
            }
        }
        return Character.isHighSurrogate(line.charAt(end - 1)) ? end - 1 : end;
    }

    private void cut() {
        if (chunk.length() > bodyStart) {
            emit(open == null ? chunk.toString() : chunk + open.closing());
        }
        chunk.setLength(0);
        chunk.append(open == null ? "" : open.reopening());
        bodyStart = chunk.length();
        paragraphEnd = 0;
    }

    private void emit(String text) {
        if (!text.isBlank()) {
            chunks.add(trim(text));
        }
    }

    /** Without blank lines at either end. The first line keeps its indent, which means something in Markdown. */
    public static String trim(String text) {
        int firstInk = text.length() - text.stripLeading().length();
        return text.substring(text.lastIndexOf('\n', firstInk) + 1).stripTrailing();
    }
}
