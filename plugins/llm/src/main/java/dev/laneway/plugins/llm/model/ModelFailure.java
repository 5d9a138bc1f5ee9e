package dev.laneway.plugins.llm.model;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A model call that failed. It has no cause, because a provider's own words may hold the key. */
public final class ModelFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Pattern ABOUT_REASONING = Pattern.compile("(?i)signature|thinking|reasoning|encrypted");

    private final Kind kind;
    private final String problem;
    private final String remedy;
    private final String response;
    private final Duration retryAfter;

    ModelFailure(Kind kind, String problem, String remedy, String response, Duration retryAfter) {
        super(problem, null, false, false);
        this.kind = kind;
        this.problem = problem;
        this.remedy = remedy;
        this.response = response;
        this.retryAfter = retryAfter;
    }

    public ModelFailure(Kind kind, String problem, String remedy) {
        this(kind, problem, remedy, "", Duration.ZERO);
    }

    public ModelFailure(Kind kind, String problem) {
        this(kind, problem, "");
    }

    public Kind kind() {
        return kind;
    }

    /** For the sender and the log. */
    public String reason() {
        return (problem + " " + remedy).strip();
    }

    /** Whether the server's words point at the reasoning that was sent back. */
    public boolean blamesReasoning() {
        return ABOUT_REASONING.matcher(response).find();
    }

    /** Whether the server refused with a status that names no cause, as a firewall does that dislikes a message. */
    public boolean isUnexplained() {
        return remedy.isEmpty() && !response.isEmpty();
    }

    /** This failure, with those of the models that were asked before it. */
    public ModelFailure after(List<ModelFailure> earlier) {
        String all = earlier.stream().map(failure -> failure.reason() + " ").collect(Collectors.joining());
        return earlier.isEmpty() ? this : new ModelFailure(kind, all + "Its fallback failed too. " + problem, remedy);
    }

    String problem() {
        return problem;
    }

    /** What the operator can change; may be empty. */
    String remedy() {
        return remedy;
    }

    /** The server's refusal as it came, to recognise it by. It may hold the key, so it is never shown. */
    String response() {
        return response;
    }

    /** The wait that the server asked for, or zero. */
    public Duration retryAfter() {
        return retryAfter;
    }

    /** What might help. */
    public enum Kind {
        /** Waiting. */
        TRANSIENT,
        /** Waiting, unless it was the input that broke the server. */
        SERVER_ERROR,
        /** Another model, since this one has been waited for long enough. */
        SILENT,
        /** Only the operator. */
        SETUP,
        /** Offering no tools. */
        NO_TOOLS,
        /** Less history. */
        TOO_MANY_TOKENS,
        /** Fewer images, or less history. */
        TOO_MANY_BYTES,
        /** Leaving out whatever the server objects to. */
        REJECTED,
        /** Another question: the model or a filter has refused this one. */
        REFUSED,
        /** Nothing for this turn: the answer was empty or had no end. */
        UNUSABLE;

        boolean isWorthRetrying() {
            return this == TRANSIENT || this == SERVER_ERROR;
        }

        /** Whether it may end without anybody's help. */
        boolean mayPass() {
            return isWorthRetrying() || this == SILENT;
        }

        /** Whether the model is out of service, so that another should be asked. */
        public boolean isOutOfService() {
            return switch (this) {
                case TRANSIENT, SERVER_ERROR, SILENT, SETUP, NO_TOOLS -> true;
                case TOO_MANY_TOKENS, TOO_MANY_BYTES, REJECTED, REFUSED, UNUSABLE -> false;
            };
        }

        public boolean mayBeTooLong() {
            return this == TOO_MANY_TOKENS || this == TOO_MANY_BYTES || this == REJECTED;
        }

        public boolean mayBeTheInputsFault() {
            return switch (this) {
                case SERVER_ERROR, TOO_MANY_TOKENS, TOO_MANY_BYTES, REJECTED, REFUSED -> true;
                case TRANSIENT, SILENT, SETUP, NO_TOOLS, UNUSABLE -> false;
            };
        }
    }
}
