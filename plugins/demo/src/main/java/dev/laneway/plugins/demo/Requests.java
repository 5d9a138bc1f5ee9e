package dev.laneway.plugins.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the demo agent does on request, so that questions, files and plugins' tools can be tried without a model. */
final class Requests {
    private static final Pattern REQUEST = Pattern.compile(
            "(?is)\\s*+demo\\s++(?:(?<what>ask admin|ask|choose|file|tools)|tool\\s++(?<tool>\\S++)(?<arguments>.*+))\\s*+");
    private static final List<String> CITIES = List.of("Lisbon", "Porto", "Coimbra");

    private Requests() {}

    /** Empty unless the turn is one request. A resumed turn also has the engine's note. */
    static Optional<String> answer(Turn turn) throws InterruptedException {
        List<TurnMessage> written = turn.messages().stream()
                .filter(message -> message.role() == TurnMessage.Role.USER)
                .toList();
        Matcher request =
                REQUEST.matcher(written.size() == 1 ? written.getFirst().text() : "");
        if (!request.matches()) {
            return Optional.empty();
        }
        if (request.group("tool") != null) {
            return Optional.of(
                    call(turn, request.group("tool"), request.group("arguments").strip()));
        }
        Question approval = Question.approval("May I pretend to run this?", "rm -r build/\nmake all");
        return Optional.of(
                switch (request.group("what").toLowerCase(Locale.ROOT)) {
                    case "ask" -> describe(turn.ask(approval));
                    case "ask admin" -> describe(turn.ask(approval.forAdmin()));
                    case "choose" -> describe(turn.ask(Question.choice("Where shall we pretend to go?", CITIES)));
                    case "file" -> {
                        turn.reply().append("Here is a file.");
                        byte[] bytes = "This file is from Laneway's demo agent.\n".getBytes(UTF_8);
                        yield send(turn, Attachment.of("demo.txt", "text/plain", bytes));
                    }
                    default -> list(turn.tools());
                });
    }

    private static String describe(Decision decision) {
        return switch (decision) {
            case Decision.Approved approved -> "It was approved, so I pretend to have run it.";
            case Decision.Chosen chosen -> "We pretend to go to " + CITIES.get(chosen.index()) + ".";
            case Decision.Denied(String reason) -> "It was denied, so I did nothing. " + reason;
        };
    }

    private static String list(List<OfferedTool> tools) {
        if (tools.isEmpty()) {
            return "No plugin offers a tool.";
        }
        return tools.stream()
                .map(tool ->
                        "`" + tool.name() + "`:\n" + Narration.quoted(tool.description() + "\n" + tool.inputSchema()))
                .collect(Collectors.joining(
                        "\n", "", "\nCall one with `demo tool NAME ARGUMENTS`, with the arguments in JSON."));
    }

    private static String call(Turn turn, String name, String arguments) throws InterruptedException {
        OfferedTool tool = turn.tools().stream()
                .filter(offered -> offered.name().equals(name))
                .findFirst()
                .orElse(null);
        if (tool == null) {
            return "No plugin offers a tool of that name. `demo tools` lists them.";
        }
        ToolResult result;
        try (Activity ignored = turn.toolCall(name)) {
            result = tool.call(arguments.isEmpty() ? "{}" : arguments);
        }
        turn.reply()
                .append((result.isError() ? "The tool failed:" : "The tool answered:") + "\n\n"
                        + Narration.quoted(result.text()));
        StringBuilder problems = new StringBuilder();
        for (Attachment file : result.files()) {
            problems.append(send(turn, file));
        }
        return problems.toString();
    }

    /** Returns what went wrong, or nothing. */
    private static String send(Turn turn, Attachment file) throws InterruptedException {
        try {
            turn.reply().sendFile(file);
            return "";
        } catch (IOException e) {
            return "\n\nA file could not be sent: " + e.getMessage();
        }
    }
}
