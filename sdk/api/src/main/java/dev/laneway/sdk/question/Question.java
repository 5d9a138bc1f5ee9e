package dev.laneway.sdk.question;

import java.time.Duration;
import java.util.List;

/** Asks a person to approve something, or to choose. See {@code Turn.ask}. */
public final class Question {
    /** After this long with no answer, a question counts as denied. */
    public static final Duration PATIENCE = Duration.ofHours(1);

    public static final int MAX_CHOICES = 10;

    /** The most characters in the text, in the details, and in all choices together. Nothing is ever cut to fit. */
    public static final int MAX_LENGTH = 20_000;

    private final String text;
    private final String details;
    private final List<String> choices;
    private final boolean forAdmin;

    private Question(String text, String details, List<String> choices, boolean forAdmin) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("A question needs a text");
        }
        if (text.length() > MAX_LENGTH
                || details.length() > MAX_LENGTH
                || String.join("", choices).length() > MAX_LENGTH) {
            throw new IllegalArgumentException("Each part of a question has at most " + MAX_LENGTH + " characters");
        }
        this.text = text;
        this.details = details;
        this.choices = List.copyOf(choices);
        this.forAdmin = forAdmin;
    }

    /**
     * Asks the turn's sender for a yes or a no.
     *
     * @param details exactly what would run, or nothing. It is shown whole and as it is, never as Markdown.
     */
    public static Question approval(String text, String details) {
        return new Question(text, details, List.of(), false);
    }

    /** Asks the turn's sender for one of at least two and at most {@link #MAX_CHOICES} choices. */
    public static Question choice(String text, List<String> choices) {
        if (choices.size() < 2
                || choices.size() > MAX_CHOICES
                || choices.stream().anyMatch(String::isBlank)) {
            throw new IllegalArgumentException(
                    "A question has from 2 to " + MAX_CHOICES + " choices, and none is blank");
        }
        return new Question(text, "", choices, false);
    }

    /** The same question, which only an admin may answer. */
    public Question forAdmin() {
        return new Question(text, details, choices, true);
    }

    public String text() {
        return text;
    }

    public String details() {
        return details;
    }

    /** Empty for an approval. */
    public List<String> choices() {
        return choices;
    }

    public boolean isForAdmin() {
        return forAdmin;
    }

    @Override
    public String toString() {
        return text;
    }
}
