package dev.laneway.core.internal.run;

import dev.laneway.core.internal.delivery.ReplySplitter;
import dev.laneway.core.internal.queue.Visibility;
import dev.laneway.core.message.Limits;

/**
 * All that a run has written, as one text. Its front has been sent as messages; behind that, text up to {@code fixed}
 * can no longer be replaced. Not thread-safe.
 */
final class Draft {
    private static final String BREAK = "\n\n";

    private final StringBuilder whole = new StringBuilder();
    private int sent;
    private int fixed;

    /** The start of the runtime's draft that lies before {@code fixed}, because it went out in blocks. */
    private String sentBlocks = "";

    Edit append(String text) {
        return write(whole.length(), whole.length() == fixed ? opening(text) : text);
    }

    Edit replace(String draft) {
        String text = draft.startsWith(sentBlocks) ? draft.substring(sentBlocks.length()) : draft;
        String replacement = opening(text);
        int same = 0;
        while (same < replacement.length()
                && fixed + same < whole.length()
                && whole.charAt(fixed + same) == replacement.charAt(same)) {
            same++;
        }
        if (same > 0 && Character.isHighSurrogate(replacement.charAt(same - 1))) {
            same--;
        }
        if (fixed + same >= sent) {
            return write(fixed + same, replacement.substring(same));
        }
        // Blocks of the old draft have gone out and cannot be called back. The new one follows them, less what it
        // shares with them.
        if (same == replacement.length()) {
            return write(sent, "");
        }
        int lastBreak = text.lastIndexOf(BREAK, same - (replacement.length() - text.length()) - BREAK.length());
        int shared = lastBreak < 0 ? 0 : lastBreak + BREAK.length();
        sentBlocks = draft.substring(0, draft.length() - text.length() + shared);
        fixed = sent;
        return write(sent, opening(text.substring(shared)));
    }

    private String opening(String text) {
        return fixed == 0 || text.isEmpty() || whole.charAt(fixed - 1) == '\n' ? text : BREAK + text;
    }

    private Edit write(int keep, String text) {
        if (keep + text.length() > Limits.REPLY_LENGTH) {
            throw new IllegalStateException("A run may write at most " + Limits.REPLY_LENGTH + " characters");
        }
        whole.setLength(keep);
        whole.append(text);
        return new Edit(keep, text);
    }

    /** Text written from now on is a new paragraph, and replaces nothing before it. */
    void fix() {
        sentBlocks = "";
        fixed = whole.length();
    }

    boolean hasNothingToReplace() {
        return whole.length() == fixed && sentBlocks.isEmpty();
    }

    String unsent() {
        return whole.substring(sent);
    }

    /** Takes this much of the unsent text, to be sent. */
    String take(int length) {
        sent += length;
        return ReplySplitter.trim(whole.substring(sent - length, sent));
    }

    String takeAll() {
        fix();
        return take(whole.length() - sent);
    }

    boolean showsAnything() {
        return Visibility.showsAnything(whole);
    }

    String whole() {
        return whole.toString();
    }

    /** The text is now its first {@code keep} characters followed by {@code text}. */
    record Edit(int keep, String text) {}
}
