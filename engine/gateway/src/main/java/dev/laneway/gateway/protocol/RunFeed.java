package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** What clients have been told of one run's text, until its lead has its outcome. Guarded by the lock that it is given. */
final class RunFeed {
    private static final long PACE_MS = 75;

    /** Each delta repeats the whole text. Slowing down as that grows bounds the bytes per second, whatever its length. */
    private static final int CHARACTERS_PER_MS = 267;

    /** A timer this late means that the process was paused. */
    private static final long PAUSE_MS = 1000;

    private final Audience audience;
    private final Timekeeper time;
    private final Object lock;
    private final Outgoing.Subject subject;
    private final RunId run;
    private final StringBuilder text = new StringBuilder();
    private Timekeeper.@Nullable Timer due;
    private long dueAt;
    private int sequence;
    private int told;
    private boolean rewritten;
    private String whyWaiting = "";
    private String finalText = "";
    private boolean wasCut;

    /** @param deltasSoFar the lead's hold, and any after it, whose text the run's must replace */
    RunFeed(Audience audience, Timekeeper time, Object lock, String session, RunId run, int deltasSoFar) {
        sequence = deltasSoFar;
        rewritten = deltasSoFar > 1;
        this.audience = audience;
        this.time = time;
        this.lock = lock;
        this.run = run;
        subject = new Outgoing.Subject(session, run.leadId());
    }

    RunId run() {
        return run;
    }

    int length() {
        return text.length();
    }

    int nextSequence() {
        return ++sequence;
    }

    /** The first text goes at once. Later text is gathered first, since more of it may be waiting to be read. */
    void wrote(int keep, String addition) {
        if (keep > text.length()) {
            // Its beginning was missed, so the whole comes with the outcome.
            return;
        }
        boolean first = told == 0 && text.isEmpty();
        rewritten |= keep < told;
        text.setLength(keep);
        text.append(addition);
        if (first) {
            tell();
        } else if (due == null) {
            tellLater();
        }
    }

    private void tellLater() {
        long delayMs = Math.max(PACE_MS, text.length() / CHARACTERS_PER_MS);
        dueAt = time.now() + delayMs;
        due = time.after(delayMs, () -> {
            synchronized (lock) {
                // After a pause the text here is old, and what the model wrote meanwhile is about to come.
                if (due != null && time.now() - dueAt > PAUSE_MS) {
                    tellLater();
                } else {
                    flush();
                }
            }
        });
    }

    /** For just before an event that clients show within the run's text, so that earlier words stay above it. */
    void flush() {
        if (due != null) {
            cancel();
            tell();
        }
    }

    /** What it wrote is withdrawn. A try that is refused as the last one was tells clients nothing new. */
    void deferred(Reason reason) {
        String why = reason.sentence();
        cancel();
        if (told > 0 || !why.equals(whyWaiting)) {
            int seq = nextSequence();
            audience.publishByReader(
                    subject,
                    "chat",
                    reader -> DeltaJson.waiting(
                            reader.key(),
                            run.leadId(),
                            seq,
                            "Waiting: " + (reader.isAdmin() ? why : reason.plain()),
                            time.wallClock()));
        }
        whyWaiting = why;
        text.setLength(0);
        told = 0;
        rewritten = true;
    }

    /** The next delta replaces the question. */
    void asked(String question) {
        int seq = nextSequence();
        String shown = text.isEmpty() ? question : text + "\n\n" + question;
        audience.publish(subject, "chat", key -> DeltaJson.asking(key, run.leadId(), seq, shown, time.wallClock()));
        rewritten = true;
    }

    /** It is live again, and its text starts afresh. */
    void restarted() {
        cancel();
        rewritten |= told > 0;
        text.setLength(0);
        told = 0;
    }

    void ended(String all, boolean isCut) {
        cancel();
        wasCut = isCut;
        finalText = all;
    }

    /** Whether it was stopped or failed. */
    boolean wasCut() {
        return wasCut;
    }

    String finalText() {
        return finalText;
    }

    void cancel() {
        if (due != null) {
            due.cancel();
            due = null;
        }
    }

    private void tell() {
        // Half of a surrogate pair cannot be encoded, so it waits for the other.
        int end =
                text.length() - (!text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1)) ? 1 : 0);
        if (end != told || rewritten) {
            int seq = nextSequence();
            audience.publish(subject, "chat", key -> delta(key, seq, end));
            told = end;
            rewritten = false;
            whyWaiting = "";
        }
    }

    private DeltaJson delta(String key, int seq, int end) {
        return new DeltaJson(
                key,
                run.leadId(),
                seq,
                "delta",
                text.substring(rewritten ? 0 : told, end),
                Wire.onlyIf(rewritten),
                null,
                null,
                ReplyJson.of(text.substring(0, end), time.wallClock()));
    }
}
