package dev.laneway.core.internal.queue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Recognises a heartbeat's answer that nothing needs attention: the token first or last, outside any sentence, with at
 * most a short remark. What is in doubt counts as an alert, since a needless post costs less than a lost one.
 */
final class AllClear {
    private static final int REMARK_LENGTH = 120;

    /** Room for the longest remark with its markup. It also bounds the work that the patterns can take. */
    private static final int ANSWER_LENGTH = 500;

    private static final Pattern MARKUP = Pattern.compile("```[a-z]++(?=\\R)|[*`~\"“”«»\\\\]");
    private static final String TOKEN = "(?i:HEARTBEAT_OK)_*+";
    private static final String NO_WORD = "[^\\p{L}\\p{N}]*+";
    private static final String BREAK = "(?:[\\v\\p{So}.,:;!(…–—。，：；！（]|-\\h)";
    private static final String CAPITALIZED = "\\p{Lu}\\p{Ll}";

    private static final Pattern ALONE = Pattern.compile(NO_WORD + TOKEN + NO_WORD + "(?<remark>)");
    private static final Pattern FIRST = Pattern.compile(
            NO_WORD + TOKEN + "\\)?\\h*+(?<remark>(?:" + BREAK + "|" + CAPITALIZED + ").*)", Pattern.DOTALL);
    private static final Pattern LAST =
            Pattern.compile("(?<remark>.*" + BREAK + ")" + NO_WORD + TOKEN + NO_WORD, Pattern.DOTALL);

    /** A last paragraph in parentheses, as a runtime adds to say which model answered. */
    private static final Pattern POSTSCRIPT = Pattern.compile("\\n\\n\\([^\\n]*\\)$");

    private static final Pattern RESERVATION = Pattern.compile("(?i)\\b(but|however|except)\\b");

    private AllClear() {}

    static boolean is(String answer) {
        if (answer.length() > ANSWER_LENGTH) {
            return false;
        }
        String plain =
                MARKUP.matcher(POSTSCRIPT.matcher(answer).replaceFirst("")).replaceAll("");
        return Stream.of(ALONE, FIRST, LAST)
                .map(form -> form.matcher(plain))
                .filter(Matcher::matches)
                .map(match -> match.group("remark").strip())
                .anyMatch(remark -> remark.codePointCount(0, remark.length()) <= REMARK_LENGTH
                        && !RESERVATION.matcher(remark).find());
    }
}
