package dev.laneway.plugins.llm.mcp;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a request has no result. The message is a clause without secrets, fit for the log and for the model. */
final class McpFailure extends IOException {
    private static final long serialVersionUID = 1;

    enum Kind {
        /** The server has not acted on the request, and the connection is of no more use. Only this may be repeated. */
        NOT_DELIVERED,
        /** The server answered with an error. */
        REFUSED,
        /** The server did not answer in time. */
        TIMED_OUT,
        /** The answer was lost or unusable, so the request may have taken effect. */
        LOST
    }

    private final Kind kind;
    private final @Nullable String remedy;

    McpFailure(Kind kind, String problem) {
        this(kind, problem, null);
    }

    /** @param remedy a sentence for the operator alone */
    McpFailure(Kind kind, String problem, @Nullable String remedy) {
        super(problem);
        this.kind = kind;
        this.remedy = remedy;
    }

    Kind kind() {
        return kind;
    }

    String problem() {
        return String.valueOf(getMessage());
    }

    Optional<String> remedy() {
        return Optional.ofNullable(remedy);
    }

    McpFailure as(Kind other) {
        return new McpFailure(other, problem(), remedy);
    }
}
