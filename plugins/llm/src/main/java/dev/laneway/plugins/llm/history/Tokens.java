package dev.laneway.plugins.llm.history;

/** Estimates sizes in tokens. Each model counts in its own way, and says so if an estimate was too low. */
public final class Tokens {
    private static final int QUARTERS = 4;

    private Tokens() {}

    public static int estimate(String text) {
        int quarters = 0;
        for (int i = 0; i < text.length(); i++) {
            quarters += quarters(text.charAt(i));
        }
        return Math.ceilDiv(quarters, QUARTERS);
    }

    /** The text, or its beginning and a line that says how much is missing. */
    static String clip(String text, int tokens) {
        int length = prefixLength(text, tokens);
        return length == text.length()
                ? text
                : text.substring(0, length) + "\n[Cut here: %d more characters.]".formatted(text.length() - length);
    }

    /** The length of the text's longest beginning that has at most that many tokens, and splits no character. */
    static int prefixLength(String text, int tokens) {
        long left = (long) tokens * QUARTERS;
        for (int i = 0; i < text.length(); i++) {
            left -= quarters(text.charAt(i));
            if (left < 0 && !Character.isLowSurrogate(text.charAt(i))) {
                return i;
            }
        }
        return text.length();
    }

    private static int quarters(char character) {
        return character < 0x80 ? 1 : character < 0x800 ? 2 : QUARTERS;
    }
}
