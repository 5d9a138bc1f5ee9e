package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.Scale;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Limits;
import dev.laneway.sdk.Attachment;
import java.util.List;

/** The ways in which an engine is filled, each with the heap that it is given. */
enum Fill {
    WAITING_SESSIONS(100_000, 1, 512, "%,d sessions with a waiting message each"),
    LIVE_RUNS(10_000, 1, 512, "%,d live runs"),
    MESSAGES(1_000_000, 1, 512, "%,d messages of 200 bytes, one to a session"),
    DEEP_QUEUES(1_000_000, 1, 512, "%,d messages of 200 bytes, a thousand to a session"),
    TEXT(256L << 20, Limits.TEXT_BYTES, 512, "%,d bytes of text that is not Latin-1"),
    ATTACHMENTS(2L << 30, Limits.ATTACHMENT_BYTES, 256, "%,d bytes of attachments");

    final int heapMiB;
    private final long amount;
    private final int amountAMessage;
    private final String description;

    Fill(long amount, int amountAMessage, int heapMiB, String description) {
        this.amount = amount;
        this.amountAMessage = amountAMessage;
        this.heapMiB = heapMiB;
        this.description = description;
    }

    long amount(Scale scale) {
        return scale.of(amount);
    }

    String describe(Scale scale) {
        return description.formatted(amount(scale));
    }

    int messages(Scale scale) {
        // The messages that get the slots do not wait.
        return Math.toIntExact(Math.ceilDiv(amount(scale), amountAMessage))
                + (this == WAITING_SESSIONS ? Engines.SLOTS : 0);
    }

    int slots(Scale scale) {
        return switch (this) {
            case LIVE_RUNS -> messages(scale);
            case WAITING_SESSIONS, MESSAGES, DEEP_QUEUES, TEXT, ATTACHMENTS -> Engines.SLOTS;
        };
    }

    /** Few enough to stay within the bound on submissions in flight, so that any refusal is a fault. */
    int senders() {
        return amountAMessage == 1 ? 1000 : 2;
    }

    /** Together, the messages come to exactly the amount. No session gets more than its share, which is a tenth. */
    Submission message(Scale scale, int index) {
        return ofSize(index, (int) Math.min(amountAMessage, amount(scale) - (long) index * amountAMessage));
    }

    /** The least that would be too much, once the engine is full. */
    Submission straw() {
        return ofSize(0, 1);
    }

    private Submission ofSize(int index, int size) {
        return switch (this) {
            case WAITING_SESSIONS, LIVE_RUNS, MESSAGES -> Load.message(index);
            case DEEP_QUEUES -> Load.message(index / Limits.CAP);
            case TEXT -> Load.to(index, text(index, size)).build();
            case ATTACHMENTS ->
                Load.to(index, Load.TEXT)
                        .attachments(List.of(Attachment.of("file", "application/octet-stream", new byte[size])))
                        .build();
        };
    }

    /** Every other one is the worst case: one Cyrillic letter makes Java keep two bytes for each of the Latin ones. */
    private static String text(int index, int bytes) {
        int cyrillic = index % 2 == 0 ? bytes / 2 : Math.min(1, bytes / 2);
        return "ж".repeat(cyrillic) + "x".repeat(bytes - 2 * cyrillic);
    }
}
