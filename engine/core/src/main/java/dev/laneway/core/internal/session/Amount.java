package dev.laneway.core.internal.session;

import dev.laneway.core.message.Content;

/** Some open messages, counted. */
record Amount(long messages, long textBytes, long fileBytes) {
    static final Amount NONE = new Amount(0, 0, 0);

    static Amount of(Content content) {
        return new Amount(1, content.textBytes(), content.fileBytes());
    }

    Amount plus(Amount other) {
        return new Amount(messages + other.messages, textBytes + other.textBytes, fileBytes + other.fileBytes);
    }

    Amount negated() {
        return new Amount(-messages, -textBytes, -fileBytes);
    }
}
