package dev.laneway.plugins.demo;

import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the demo agent says, as Markdown paragraphs. */
final class Narration {
    static final String INTRODUCTION = """
            I am Laneway's demo agent, not a model. To talk to a model, do one of these:

            - run `laneway chat --model ollama/NAME`
            - run `laneway chat --model openai/NAME --base-url URL`
            - run `laneway chat --model anthropic/NAME`
            - set `runtimes.llm` in `~/.laneway/laneway.json5`

            Write to me while I work, and see where your message goes. Choose another mode with `/queue followup`, \
            `/queue collect` or `/queue interrupt`, and come back with `/queue steer`.

            Write `demo ask` or `demo choose` to get a question, `demo file` to get a file, or `demo tools` to call a \
            plugin's tool.

            """;

    static final String CLOSING = "Done. (This is the demo agent, not a model.)";

    private Narration() {}

    static String given(List<TurnMessage> messages) {
        return "This turn was given " + count(messages) + ":\n\n" + quote(messages);
    }

    static String joined(List<TurnMessage> messages) {
        return count(messages) + " joined this turn by steering:\n\n" + quote(messages);
    }

    static String step(int number, int total, String verb) {
        return "Step " + number + " of " + total + ": pretending to " + verb + ".\n\n";
    }

    static String quoted(String text) {
        return text.lines().map(line -> "> " + line + "\n").collect(Collectors.joining());
    }

    private static String count(List<TurnMessage> messages) {
        return messages.size() == 1 ? "1 message" : messages.size() + " messages";
    }

    /** Every line is quoted, so that a message cannot pass for the agent's words or leave a code fence open. */
    private static String quote(List<TurnMessage> messages) {
        StringBuilder quoted = new StringBuilder();
        for (TurnMessage message : messages) {
            Stream.concat(
                            Stream.of(message.prompt()),
                            message.attachments().stream().map(file -> "Attached: " + file))
                    .forEach(text -> quoted.append(quoted(text)));
            quoted.append('\n');
        }
        return quoted.toString();
    }
}
