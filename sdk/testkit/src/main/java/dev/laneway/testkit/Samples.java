package dev.laneway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** The files and texts with which the suites try a plugin. */
final class Samples {
    private static final String ONE_PIXEL =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

    private Samples() {}

    static Attachment image() {
        return Attachment.of("pixel.png", "image/png", Base64.getDecoder().decode(ONE_PIXEL));
    }

    static Attachment text() {
        return Attachment.of("notes.txt", "text/plain", (Contract.uniqueWord() + " naïve\n").getBytes(UTF_8));
    }

    static Attachment pdf() {
        return Attachment.of("paper.pdf", Attachment.PDF, "%PDF-1.4\n%%EOF\n".getBytes(UTF_8));
    }

    /** Bytes that are no text in any encoding, and that no agent can read. */
    static Attachment binary(String name, int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return Attachment.of(name, "application/zip", bytes);
    }

    /** Texts that break careless parsing, formatting and regular expressions. */
    static List<String> awkwardTexts() {
        return List.of(
                "",
                "hello",
                "two\nlines\tand naïve 語 🙂",
                "-1",
                "99999999999999999999",
                "%s %d {0} $1 \\ ' \" <b> ``` ** [a]( ../..",
                "\u0000 \uD83D",
                "a".repeat(100_000),
                "1 ".repeat(50_000) + "1");
    }

    static boolean holds(List<Attachment> files, Attachment wanted) throws IOException {
        byte[] bytes = wanted.bytes();
        for (Attachment file : files) {
            if (Arrays.equals(file.bytes(), bytes)) {
                return true;
            }
        }
        return false;
    }
}
