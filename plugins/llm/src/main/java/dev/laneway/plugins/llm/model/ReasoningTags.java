package dev.laneway.plugins.llm.model;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes reasoning out of a stream of text, for models that write it between tags. Text that may be a tag is held until
 * that is known, so no preview shows any of it. A tag in code is text.
 */
final class ReasoningTags {
    private static final Pattern TAG = Pattern.compile(
            "(?i)<(/?)((?:[a-z]{1,10}:)?(?:think|thinking|thought|thoughts|reasoning|antthinking))(?: [^<>\\n]{0,40})?>"
                    + "|(?-i)[\\[◁](/?)(THINK(?=])|think(?=▷)).");
    private static final Pattern BEFORE_MENTION = Pattern.compile("[\\p{L}:,] |\\s?[\"'(]|.?[“‘]");

    private final Listener listener;
    private final boolean surelyDoes;
    private final StringBuilder visible = new StringBuilder();
    private final StringBuilder candidate = new StringBuilder();
    private final StringBuilder held = new StringBuilder();
    private CodeTracker code = new CodeTracker();
    private int reported;
    private boolean isHolding;
    private boolean hasSeenTag;
    private boolean beganInReasoning;

    /** The name of the open tag, if the text is within one. */
    private @Nullable String open;

    private boolean openedMidLine;

    /**
     * Shows nothing yet.
     *
     * @param mayBeginInReasoning whether to hold all text until a closing tag or the end. Some chat templates write the
     *     opening tag into the request, so the answer has only the closing one.
     * @param surelyDoes whether that is so certain that text with no closing tag yet is reasoning, code or not
     */
    ReasoningTags(Listener listener, boolean mayBeginInReasoning, boolean surelyDoes) {
        this.surelyDoes = surelyDoes;
        this.listener = listener;
        isHolding = mayBeginInReasoning;
    }

    void add(String delta) {
        for (int i = 0; i < delta.length(); i++) {
            add(delta.charAt(i));
        }
        if (open != null || isHolding) {
            listener.working("thinking");
        }
        if (!isHolding) {
            report();
        }
    }

    /** Ends the text, and returns all of it that is visible. */
    String finish(boolean isWhole) {
        releaseCandidate();
        // A whole answer that opens a tag in a sentence and never closes it was only talking about the tag.
        if (open != null && openedMidLine && isWhole) {
            visible.append(held);
        }
        if (isSurelyReasoning() && !isWhole) {
            visible.setLength(0);
        }
        report();
        return visible.toString();
    }

    /** Whether the text closed a tag that it had not opened. */
    boolean beganInReasoning() {
        return beganInReasoning;
    }

    @SuppressWarnings("JdkObsolete") // hitEnd is meant for this: whether more of a stream could still match.
    private void add(char next) {
        boolean mayBeginTag = (next == '<' || next == '[' || next == '◁')
                && (open != null || isSurelyReasoning() || !code.isCodeAt(next));
        if (candidate.isEmpty() && !mayBeginTag) {
            pass(next);
        } else {
            Matcher tag = TAG.matcher(candidate.append(next));
            if (tag.matches()) {
                int group = tag.group(2) != null ? 1 : 3;
                takeTag(
                        tag.group(group + 1).toLowerCase(Locale.ROOT),
                        !tag.group(group).isEmpty());
            } else if (!tag.hitEnd()) {
                candidate.setLength(candidate.length() - 1);
                releaseCandidate();
                add(next);
            }
        }
    }

    private void takeTag(String name, boolean closes) {
        if (open == null && !closes) {
            open = name;
            openedMidLine = !code.isAtLineStart();
            if (code.isBlankSoFar()) {
                visible.setLength(0);
            }
            held.setLength(0);
            held.append(candidate);
        } else if (closes && name.equals(open)) {
            open = null;
        } else if (closes && open == null && !hasSeenTag && (isSurelyReasoning() || !isMention())) {
            beganInReasoning = true;
            listener.restart();
            visible.setLength(0);
            reported = 0;
            code = new CodeTracker();
        } else if (open != null || isMention()) {
            releaseCandidate();
            return;
        }
        candidate.setLength(0);
        hasSeenTag = true;
        isHolding = false;
    }

    private boolean isSurelyReasoning() {
        return isHolding && surelyDoes;
    }

    /** Whether a tag here is a word in a sentence: it follows another word, or an opening quote. */
    private boolean isMention() {
        return BEFORE_MENTION
                .matcher(visible.substring(Math.max(0, visible.length() - 2)))
                .matches();
    }

    private void releaseCandidate() {
        candidate.chars().forEach(character -> pass((char) character));
        candidate.setLength(0);
    }

    private void pass(char next) {
        if (open != null) {
            held.append(next);
        } else if (!visible.isEmpty() || !hasSeenTag || !Character.isWhitespace(next)) {
            code.add(next);
            visible.append(next);
        }
    }

    /** White space alone is no answer yet, and may turn out to stand before reasoning. */
    private void report() {
        if (reported < visible.length() && (reported > 0 || !code.isBlankSoFar())) {
            listener.text(visible.substring(reported));
            reported = visible.length();
        }
    }
}
