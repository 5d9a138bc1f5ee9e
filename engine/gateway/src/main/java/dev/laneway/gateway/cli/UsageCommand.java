package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.core.api.Usage;
import dev.laneway.gateway.home.Home;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** {@code laneway usage}. */
@Command(name = "usage", description = "Show turns and tokens, as the runtimes have reported them.")
public final class UsageCommand extends Report {
    @Option(names = "--by", paramLabel = "WHAT", description = "One line for each sender (the default), agent or day.")
    private Usage.By by = Usage.By.SENDER;

    @Option(names = "--days", paramLabel = "N", description = "The last N days, today included (${DEFAULT-VALUE}).")
    private int days = 30;

    @Override
    JsonNode gather(Home home) {
        return Admin.ask(home, "usage.report", Map.of("by", by.name(), "days", days));
    }

    @Override
    void describe(JsonNode report, Printout out) {
        out.line("From " + text(report, "from") + " to " + text(report, "to") + ", in UTC.");
        out.table(
                report.path("usage"),
                List.of(by.name(), "TURNS", "INPUT TOKENS", "OUTPUT TOKENS"),
                line -> List.of(
                        text(line, "name").isEmpty() ? "(background)" : text(line, "name"),
                        number(line, "turns"),
                        number(line, "inputTokens"),
                        number(line, "outputTokens")),
                "No turn has run.");
    }

    private static String number(JsonNode line, String field) {
        return String.format(Locale.ROOT, "%,d", line.path(field).asLong());
    }
}
