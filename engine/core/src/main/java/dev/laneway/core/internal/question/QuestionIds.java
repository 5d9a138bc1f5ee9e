package dev.laneway.core.internal.question;

import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** An id grants nothing. It is random so as to be unlike those of earlier processes and of deleted stores. */
final class QuestionIds {
    /** Without the letters and digits that look alike. */
    private static final String CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final int LENGTH = 6;
    private static final int RANDOM_IN_A_CLUSTER = 4;

    private QuestionIds() {}

    static String random() {
        return random(LENGTH);
    }

    /** No two numbers give the same id, so nodes need not agree on anything but their numbers. */
    static String of(long number) {
        StringBuilder id = new StringBuilder(random(RANDOM_IN_A_CLUSTER));
        for (long rest = number; rest > 0 || id.length() < LENGTH; rest /= CHARACTERS.length()) {
            id.append(CHARACTERS.charAt((int) (rest % CHARACTERS.length())));
        }
        return id.toString();
    }

    private static String random(int length) {
        return ThreadLocalRandom.current()
                .ints(length, 0, CHARACTERS.length())
                .mapToObj(index -> CHARACTERS.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
