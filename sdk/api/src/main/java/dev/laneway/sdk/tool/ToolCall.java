package dev.laneway.sdk.tool;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import java.util.Map;

/** One call of a {@link Tool}. The engine and the test kit implement this; plugins do not. */
public interface ToolCall {
    /** Who wrote the turn's first message. The engine knows this, so the model cannot make it up. */
    Caller caller();

    /** The arguments, as the text of a JSON object. */
    String argumentsJson();

    /** The same, parsed: texts, numbers, booleans, lists and maps. A member that is {@code null} is left out. */
    Map<String, Object> arguments();

    /** As {@code Turn.ask}. */
    Decision ask(Question question) throws InterruptedException;
}
