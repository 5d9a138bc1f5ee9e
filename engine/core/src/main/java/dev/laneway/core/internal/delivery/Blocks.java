package dev.laneway.core.internal.delivery;

/** Finds the finished blocks of Markdown that is still being written. */
public final class Blocks {
    private Blocks() {}

    /** The length of the longest prefix that ends with a blank line outside any code fence; zero if there is none. */
    public static int finishedLength(String draft) {
        int finished = 0;
        Fence open = null;
        for (int start = 0, end = draft.indexOf('\n'); end >= 0; start = end + 1, end = draft.indexOf('\n', start)) {
            String line = draft.substring(start, end);
            open = Fence.after(open, line);
            if (open == null && line.isBlank()) {
                finished = end + 1;
            }
        }
        return finished;
    }
}
