package dev.laneway.sdk.check;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one call of an {@link OnlineCheck} went. Immutable. Operators read it as plain text, so it holds no secret. */
public final class CheckResult {
    private final String subject;
    private final String detail;
    private final @Nullable String remedy;

    private CheckResult(String subject, String detail, @Nullable String remedy) {
        this.subject = requireNonNull(subject, "subject");
        this.detail = requireNonNull(detail, "detail");
        this.remedy = remedy;
    }

    /**
     * The service works.
     *
     * @param subject what was tried, such as {@code "model openai/gpt-5"}
     * @param detail what it showed, such as {@code "answered"}
     */
    public static CheckResult passed(String subject, String detail) {
        return new CheckResult(subject, detail, null);
    }

    /**
     * The service does not work.
     *
     * @param problem what is wrong, as a sentence
     * @param remedy what the operator should do about it, as a sentence
     */
    public static CheckResult failed(String subject, String problem, String remedy) {
        return new CheckResult(subject, problem, requireNonNull(remedy, "remedy"));
    }

    public String subject() {
        return subject;
    }

    public boolean isPassed() {
        return remedy == null;
    }

    /** What a passed check showed, or the problem of a failed one. */
    public String detail() {
        return detail;
    }

    /** Present if the check failed. */
    public Optional<String> remedy() {
        return Optional.ofNullable(remedy);
    }

    @Override
    public String toString() {
        return subject + ": " + detail + (remedy == null ? "" : " " + remedy);
    }
}
