package dev.laneway.examples.cards;

import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;

/** Hides all but the last four digits of a card's number, from the agent and from the chat. */
public final class CardMask implements ReplyFilter {
    private static final int MIN_DIGITS = 13;
    private static final int MAX_DIGITS = 19;
    private static final int SHOWN_DIGITS = 4;

    @Override
    public FilterResult onMessage(FilteredMessage message) {
        return FilterResult.pass(message.withText(mask(message.text())));
    }

    @Override
    public FilterResult onReply(FilteredMessage reply) {
        return onMessage(reply);
    }

    /** Any group of digits may be a number's last, since an expiry date or a second number can follow. */
    private static String mask(String text) {
        char[] masked = text.toCharArray();
        for (int end = 0; end < text.length(); end++) {
            if (isDigit(text, end) && !isDigit(text, end + 1)) {
                maskNumbersEndingAt(end, text, masked);
            }
        }
        return new String(masked);
    }

    /** Walks to the left, which is the order in which the Luhn checksum counts. */
    private static void maskNumbersEndingAt(int end, String text, char[] masked) {
        int[] places = new int[MAX_DIGITS];
        int digits = 0;
        int checksum = 0;
        int at = end;
        while (digits < MAX_DIGITS && isDigit(text, at)) {
            int value = Character.digit(text.charAt(at), 10) * (digits % 2 + 1);
            checksum += value / 10 + value % 10;
            places[digits++] = at--;
            if (isDigit(text, at)) {
                continue;
            }
            if (digits >= MIN_DIGITS && checksum % 10 == 0) {
                for (int hidden = SHOWN_DIGITS; hidden < digits; hidden++) {
                    masked[places[hidden]] = '•';
                }
            }
            if (at >= 0 && isSeparator(text.charAt(at))) {
                at--;
            }
        }
    }

    private static boolean isDigit(String text, int index) {
        return index >= 0 && index < text.length() && Character.isDigit(text.charAt(index));
    }

    private static boolean isSeparator(char character) {
        return Character.isSpaceChar(character) || Character.getType(character) == Character.DASH_PUNCTUATION;
    }
}
