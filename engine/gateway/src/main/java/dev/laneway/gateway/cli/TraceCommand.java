package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.text;
import static dev.laneway.gateway.cli.Cells.time;

import dev.laneway.gateway.home.Home;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code laneway trace}. */
@Command(name = "trace", description = "Show what became of a message, or of a sender's last ones, step by step.")
public final class TraceCommand extends Report {
    private static final DateTimeFormatter PRECISE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS z", Locale.ROOT);

    @ArgGroup(multiplicity = "1")
    private Which which = new Which();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most this many of a sender's messages (${DEFAULT-VALUE}).")
    private int limit = 10;

    @Override
    JsonNode gather(Home home) {
        Map<String, Object> parameters =
                which.sender == null ? new HashMap<>(Map.of("number", which.id)) : which.sender.parameters();
        parameters.put("limit", limit);
        try (Admin admin = Admin.of(home)) {
            return ((ObjectNode) admin.call("trace", parameters)).put("running", admin instanceof Admin.Running);
        }
    }

    @Override
    void describe(JsonNode result, Printout out) {
        // The latest last, where a terminal shows it.
        for (JsonNode message : result.path("messages").valueStream().toList().reversed()) {
            describeMessage(message, out);
        }
        out.table(
                result.path("turnedAway"),
                List.of("NOT ADMITTED", "LAST", "CHANNEL", "CHAT", "BECAUSE"),
                line -> List.of(
                        text(line, "count"),
                        time(line, "lastAt"),
                        text(line, "channel"),
                        excerpt(line, "chat"),
                        text(line, "reason")));
        if (!result.path("running").asBoolean()) {
            out.paragraph("No gateway is running, so nothing is being received, run or delivered.");
        }
    }

    private static void describeMessage(JsonNode message, Printout out) {
        out.paragraph("Message %s from %s:%s (%s) in %s"
                .formatted(
                        text(message, "number"),
                        text(message, "channel"),
                        text(message, "senderId"),
                        excerpt(message, "sender"),
                        text(message, "sessionKey")));
        out.line("  > " + excerpt(message, "text"));
        for (JsonNode step : message.path("steps")) {
            Instant at = Instant.ofEpochMilli(step.path("at").asLong());
            out.line("  " + PRECISE.format(at.atZone(ZoneId.systemDefault())) + "  " + text(step, "text"));
        }
        out.line(text(message, "verdict"));
    }

    @Override
    Optional<String> failure(JsonNode result) {
        if (!result.path("messages").isEmpty() || !result.path("turnedAway").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                which.sender == null
                        ? "There is no message " + which.id + ", or it has been deleted."
                        : "Nothing is known of " + which.sender
                                + ". If they did write, check the id, and see laneway status and laneway inbox list.");
    }

    static final class Which {
        @Parameters(
                paramLabel = "ID",
                converter = ListedId.class,
                description = "As a failure's notice or queue list shows it.")
        long id;

        @Option(
                names = "--sender",
                paramLabel = "CHANNEL:ID",
                converter = SenderOption.Converter.class,
                description = "This person's last messages, and what was never admitted.")
        @Nullable
        SenderOption sender;
    }
}
