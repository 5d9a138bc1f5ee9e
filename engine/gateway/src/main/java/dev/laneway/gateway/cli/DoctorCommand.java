package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.gateway.home.Home;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "doctor", description = "Check the JDK, configuration, store, plugins and runtime programs.")
public final class DoctorCommand extends Report {
    @Option(names = "--online", description = "Also make one small call to each model, MCP server and channel.")
    private boolean online;

    @Option(names = "--full", description = "Read every page of the store, however large it is.")
    private boolean full;

    /** Prints the findings as the command does, and says whether none is a failure. */
    public static boolean passes(Home home, boolean online, PrintWriter out) {
        DoctorCommand doctor = new DoctorCommand();
        doctor.online = online;
        JsonNode result = doctor.gather(home);
        doctor.describe(result, new Printout(out));
        return doctor.failure(result).isEmpty();
    }

    @Override
    JsonNode gather(Home home) {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        List<Finding> findings = new Checkup(home, online, full ? this::progress : null).findings();
        result.put("ok", findings.stream().allMatch(Finding::ok));
        result.set("checks", JsonMapper.shared().valueToTree(findings));
        return result;
    }

    @Override
    void describe(JsonNode result, Printout out) {
        for (JsonNode check : result.path("checks")) {
            String verdict =
                    !check.path("checked").asBoolean() ? "--" : check.path("ok").asBoolean() ? "ok" : "FAIL";
            out.line("%-4s  %-8s  %s".formatted(verdict, text(check, "subject"), text(check, "detail")));
        }
    }

    @Override
    Optional<String> failure(JsonNode result) {
        return result.path("ok").asBoolean() ? Optional.empty() : Optional.of("Mend what is marked as failed.");
    }
}
