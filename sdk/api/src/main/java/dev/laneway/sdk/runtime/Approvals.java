package dev.laneway.sdk.runtime;

import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.ToolResult;
import java.util.Optional;

/** Has a person approve what an agent is about to do. Each method but the last blocks as {@link Turn#ask} does. */
public final class Approvals {
    /** Holds the turn's id while a call waits. It is stored with the question, and removed before the call is made. */
    private static final String WAITING_KEY = "laneway.awaitingApproval";

    private Approvals() {}

    /**
     * Asks for a yes or a no. What is too long to be shown whole is denied, since nobody could know what they approve.
     *
     * @param details exactly what would run
     */
    public static Decision ask(Turn turn, String text, String details, boolean forAdmin) throws InterruptedException {
        if (details.length() > Question.MAX_LENGTH) {
            return new Decision.Denied("It is over " + Question.MAX_LENGTH
                    + " characters long, so it cannot be shown for approval. Do it in smaller steps.");
        }
        Question question = Question.approval(text, details);
        return turn.ask(forAdmin ? question.forAdmin() : question);
    }

    /**
     * Applies a rule to one call of a tool.
     *
     * @param argumentsJson exactly what the tool would be given
     * @return what to tell the model in place of making the call; empty if the call is to be made
     */
    public static Optional<ToolResult> refusal(Turn turn, ToolPolicy.Rule rule, String tool, String argumentsJson)
            throws InterruptedException {
        return switch (rule) {
            case ALLOW -> Optional.empty();
            case DENY ->
                Optional.of(ToolResult.error("The call was not made, because this agent may not use that tool."));
            case ASK, ASK_ADMIN -> refusalByPerson(turn, tool + " " + argumentsJson, rule == ToolPolicy.Rule.ASK_ADMIN);
        };
    }

    private static Optional<ToolResult> refusalByPerson(Turn turn, String call, boolean forAdmin)
            throws InterruptedException {
        turn.state().put(WAITING_KEY, turn.id());
        Decision decision = ask(turn, "May the agent make this tool call?", call, forAdmin);
        turn.state().remove(WAITING_KEY);
        if (decision instanceof Decision.Denied(String reason)) {
            return Optional.of(ToolResult.error("The call was not made, because it was not approved. " + reason));
        }
        turn.state().commit();
        return Optional.empty();
    }

    /**
     * Whether the turn was cut while {@link #refusal} waited for an answer, so that its call was never made. A runtime
     * that makes one call at a time can then begin that call again. It says so only once.
     */
    public static boolean takeUnanswered(Turn turn) {
        boolean wasWaiting = turn.state().get(WAITING_KEY).equals(Optional.of(turn.id()));
        if (wasWaiting) {
            turn.state().remove(WAITING_KEY);
        }
        return wasWaiting;
    }
}
