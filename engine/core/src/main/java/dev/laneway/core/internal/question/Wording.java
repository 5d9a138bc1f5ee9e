package dev.laneway.core.internal.question;

import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.sdk.channel.Button;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a question is shown. A model wrote its words and a person approves what they see, so nothing in them may hide, reorder
 * or restyle anything, and nothing is cut.
 */
public final class Wording {
    private static final int LABEL_LENGTH = 20;

    /**
     * What shows as nothing or as something else. The bracket that opens a spelling is spelled too, so that no two texts look
     * the same. So is each third backtick in a row, since some platforms end a code block at any three.
     */
    private static final Pattern HIDDEN = Pattern.compile("[\\p{C}\\p{Z}\\u034F\\u115F\\u1160\\u17B4\\u17B5"
            + "\\u180B-\\u180F\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0\\x{E0100}-\\x{E01EF}⟨&&[^ \\t\\n]]|```");

    /** What could open code, a link, HTML or a spoiler. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`\\[<|]");

    private static final Pattern LINE_BREAKS = Pattern.compile("\\n++");

    private Wording() {}

    static String visible(String text) {
        return HIDDEN.matcher(text).replaceAll(match -> {
            String found = match.group();
            return (found.equals("```") ? "``" : "") + "⟨U+%04X⟩".formatted(found.codePointAt(0));
        });
    }

    static String visibleLine(String text) {
        return LINE_BREAKS.matcher(visible(text.strip())).replaceAll(" ");
    }

    /** The question as a chat shows it. The place is where it was asked, for a reader who is not there; else empty. */
    static ReplyPart.Question part(OpenQuestion question, String place) {
        String id = question.id();
        StringBuilder text = new StringBuilder(question.forAdmin() ? "Question for an admin" : "Question")
                .append(place.isEmpty() ? "" : ", from " + escaped(visibleLine(place)))
                .append(": ")
                .append(escaped(question.text()))
                .append("\n\n");
        if (!question.details().isEmpty()) {
            text.append("```\n").append(question.details()).append("\n```\n\n");
        }
        List<String> choices = question.choices();
        for (int index = 0; index < choices.size(); index++) {
            // In brackets, since a list item's text could open a block of its own.
            text.append("(" + (index + 1) + ") " + escaped(choices.get(index)) + "\n\n");
        }
        text.append("Answer `" + (choices.isEmpty() ? "/approve " + id : "/choose " + id + " N") + "` or `/deny " + id
                + "`.");
        return new ReplyPart.Question(id, text.toString(), choices);
    }

    /** A label may be short, since the message above it has the whole choice under the same number. */
    public static List<Button> buttons(ReplyPart.Question question) {
        String id = question.id();
        if (question.choices().isEmpty()) {
            return List.of(new Button("Approve", "/approve " + id), new Button("Deny", "/deny " + id));
        }
        return IntStream.rangeClosed(1, question.choices().size())
                .mapToObj(number -> new Button(
                        label(number + ". " + question.choices().get(number - 1)), "/choose " + id + " " + number))
                .toList();
    }

    private static String label(String text) {
        if (text.length() <= LABEL_LENGTH) {
            return text;
        }
        int end = LABEL_LENGTH - 1;
        return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end) + "…";
    }

    /** Text that stays text within a line of Markdown. */
    private static String escaped(String line) {
        return MARKUP.matcher(line).replaceAll("\\\\$0");
    }
}
