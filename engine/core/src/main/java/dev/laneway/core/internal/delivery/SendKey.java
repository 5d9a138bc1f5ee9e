package dev.laneway.core.internal.delivery;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The idempotency key of one chunk. It says where the history has the reply, so nothing need be kept of a delivered one in
 * case its channel reports a failure later.
 *
 * @param createdAt because a platform remembers keys even if the store that numbered them was deleted
 * @param about as {@link OutboxEntry#about()}
 */
record SendKey(long createdAt, long number, int chunk, long about) {
    private static final int RADIX = 36;

    /** One less than a key may have, which leaves room for {@link #ofNotice()}. */
    private static final int LENGTH = 24;

    private static final Pattern FORM =
            Pattern.compile("([0-9a-z]{1,9})-([0-9a-z]{1,12})-([0-9a-z]{1,5})(?:-([0-9a-z]{1,12}))?N?");

    static Optional<SendKey> parse(String text) {
        Matcher key = FORM.matcher(text);
        if (!key.matches()) {
            return Optional.empty();
        }
        long number = Long.parseLong(key.group(2), RADIX);
        return Optional.of(new SendKey(
                Long.parseLong(key.group(1), RADIX),
                number,
                Integer.parseInt(key.group(3), RADIX),
                key.group(4) == null ? 0 : number - Long.parseLong(key.group(4), RADIX)));
    }

    String text() {
        String own = Long.toString(createdAt, RADIX) + "-" + Long.toString(number, RADIX) + "-"
                + Integer.toString(chunk, RADIX);
        String whole = own + "-" + Long.toString(number - about, RADIX);
        return about > 0 && about < number && whole.length() <= LENGTH ? whole : own;
    }

    /** For the text that goes in place of a file. */
    String ofNotice() {
        return text() + "N";
    }
}
