package dev.laneway.core.internal.run;

import com.google.common.base.Strings;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.internal.delivery.ReplySplitter;
import dev.laneway.core.internal.queue.Visibility;
import dev.laneway.core.message.Limits;
import java.util.regex.Pattern;

/**
 * All that a run has written, as one text. Its front has been sent as messages; behind that, text up to {@code fixed}
 * can no longer be replaced. Not thread-safe.
 *
 * <p>It never holds a whole secret. Its last word may be half of one, so that is not shown until it has ended, unless it is a
 * plain word. Only its shape decides that: holding back just what begins like a secret would confirm guesses.
 */
final class Draft {
    private static final String BREAK = "\n\n";

    private static final Pattern PLAIN_WORD = Pattern.compile(".{0,4}|\\p{Punct}{0,3}[A-Z]?[a-z]{0,11}\\p{Punct}{0,3}");

    private final Secrets secrets;
    private final StringBuilder whole = new StringBuilder();
    private int shown;
    private int sent;
    private int fixed;

    /** The start of the runtime's draft that lies before {@code fixed}, because it went out in blocks. */
    private String sentBlocks = "";

    Draft(Secrets secrets) {
        this.secrets = secrets;
    }

    /** Appends the end of a passage, after which nothing is held back. */
    Edit complete(String text) {
        Edit edit = append(text);
        shown = whole.length();
        return new Edit(edit.keep(), whole.substring(edit.keep()));
    }

    Edit append(String text) {
        return write(whole.length(), whole.length() == fixed ? opening(text) : text);
    }

    Edit replace(String written) {
        String draft = secrets.mask(written);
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
        int same = Math.min(shown, maskFrom(keep));
        shown = Math.max(same, endOfWhatMayShow());
        return new Edit(same, whole.substring(same, shown));
    }

    /** Masks what the text from here on has completed, and returns up to where all is as it was. */
    private int maskFrom(int written) {
        if (secrets.longest() == 0) {
            return written;
        }
        int from = Math.max(Math.max(sent, fixed), written - secrets.longest());
        String tail = whole.substring(from);
        String masked = secrets.mask(tail);
        if (masked.equals(tail)) {
            return written;
        }
        whole.replace(from, whole.length(), masked);
        return Math.min(written, from + Strings.commonPrefix(tail, masked).length());
    }

    private int endOfWhatMayShow() {
        int earliest = Math.max(Math.max(sent, fixed), whole.length() - secrets.longest());
        int start = whole.length();
        while (start > earliest && whole.charAt(start - 1) > ' ' && whole.charAt(start - 1) <= '~') {
            start--;
        }
        return start == whole.length()
                        || PLAIN_WORD
                                .matcher(whole)
                                .region(start, whole.length())
                                .matches()
                ? whole.length()
                : start;
    }

    /** Text written from now on is a new paragraph, and replaces nothing before it. */
    void fix() {
        sentBlocks = "";
        fixed = whole.length();
        shown = fixed;
    }

    boolean hasNothingToReplace() {
        return whole.length() == fixed && sentBlocks.isEmpty();
    }

    String unsent() {
        return whole.substring(sent, shown);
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

    boolean holdsBack() {
        return shown < whole.length();
    }

    boolean showsAnything() {
        return Visibility.showsAnything(whole);
    }

    String whole() {
        return whole.substring(0, shown);
    }

    /** What is shown is now its first {@code keep} characters followed by {@code text}. */
    record Edit(int keep, String text) {}
}
