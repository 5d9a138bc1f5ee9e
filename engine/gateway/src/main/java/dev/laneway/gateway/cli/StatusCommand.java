package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.duration;
import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.text;
import static dev.laneway.gateway.cli.Cells.time;

import dev.laneway.gateway.home.Home;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "status", description = "Show the gateway's load, lanes, channels and stuck sessions.")
public final class StatusCommand extends Report {
    @Override
    JsonNode gather(Home home) {
        try (Admin admin = Admin.of(home)) {
            ObjectNode status = JsonNodeFactory.instance.objectNode();
            status.put("running", admin instanceof Admin.Running)
                    .put("home", home.location().toString());
            status.setAll((ObjectNode) admin.call("status"));
            status.set("lanes", admin.call("lanes.list").path("lanes"));
            switch (admin) {
                case Admin.Running running -> status.put("url", running.url());
                case Admin.Stopped stopped -> status.remove("uptimeMs");
            }
            return status;
        }
    }

    @Override
    void describe(JsonNode status, Printout out) {
        boolean running = status.path("running").asBoolean();
        JsonNode load = status.path("load");
        out.line(
                running
                        ? "Laneway %s is running at %s, and has been up for %s."
                                .formatted(text(status, "version"), text(status, "url"), duration(status, "uptimeMs"))
                        : "No gateway is running. Start one with: laneway serve");
        out.paragraph("Home:      " + text(status, "home"));
        out.line("Runtime:   " + text(status, "runtime"));
        out.line("Sessions:  " + text(load, "busySessions") + " with work");
        out.line("Runs:      " + text(load, "liveRuns") + " live");
        out.line("Messages:  " + text(load, "waitingMessages") + " waiting");
        for (JsonNode inbox : status.path("inbox")) {
            if (inbox.path("waiting").asInt() + inbox.path("setAside").asInt() > 0) {
                out.line("Inbox:     %s waiting and %s set aside on %s; see laneway inbox list"
                        .formatted(text(inbox, "waiting"), text(inbox, "setAside"), text(inbox, "channel")));
            }
        }
        if (status.has("storeTrouble")) {
            out.paragraph("No message is being admitted. " + text(status, "storeTrouble"));
        }
        for (JsonNode outage : status.path("outages")) {
            out.paragraph("The runtime %s has been out of service since %s, so its messages wait. %s"
                    .formatted(text(outage, "runtime"), time(outage, "since"), text(outage, "reason")));
        }
        describeFile(status.path("config"), out);
        if (status.path("agents").size() > 1) {
            out.table(
                    status.path("agents"),
                    List.of("AGENT", "RUNTIME"),
                    agent -> List.of(text(agent, "id"), text(agent, "runtime")));
        }
        if (running) {
            NodeReport.describe(status, out);
            describeActivity(status, out);
        }
        out.table(
                status.path("plugins")
                        .valueStream()
                        .filter(plugin -> plugin.has("problem"))
                        .toList(),
                List.of("PLUGIN", "PROBLEM"),
                plugin -> List.of(text(plugin, "id"), text(plugin, "problem")));
    }

    private static void describeFile(JsonNode file, Printout out) {
        if (file.has("problem")) {
            out.paragraph("The configuration file cannot be read, so what is in force differs from it:");
            text(file, "problem").lines().forEach(out::line);
        }
        if (!file.path("needReload").isEmpty()) {
            out.paragraph("The configuration file differs from what is in force, in %s. Apply it with: laneway reload"
                    .formatted(ReloadCommand.keys(file, "needReload")));
        }
        if (!file.path("needRestart").isEmpty()) {
            out.paragraph("The configuration file differs in keys that need a restart: %s."
                    .formatted(ReloadCommand.keys(file, "needRestart")));
        }
    }

    private static void describeActivity(JsonNode status, Printout out) {
        out.table(
                status.path("lanes"),
                List.of("LANE", "ACTIVE", "LIMIT", "WAITING"),
                lane -> List.of(text(lane, "name"), text(lane, "active"), text(lane, "limit"), text(lane, "waiting")));
        out.table(
                status.path("channels"),
                List.of("CHANNEL", "HEALTH", "DETAIL"),
                channel -> List.of(text(channel, "id"), text(channel, "health"), text(channel, "detail")));
        out.table(
                status.path("findings"),
                List.of("SESSION", "FINDING", "AGE", "SILENT", "WAITING", "ACTIVITY"),
                finding -> List.of(
                        text(finding, "sessionKey"),
                        text(finding, "condition"),
                        duration(finding, "ageMs"),
                        duration(finding, "silentMs"),
                        text(finding, "queueDepth"),
                        excerpt(finding, "activity")));
        out.table(
                status.path("recoveries"),
                List.of("SESSION", "RECOVERY", "FROM", "SILENT", "AT"),
                recovery -> List.of(
                        text(recovery, "sessionKey"),
                        text(recovery, "recovery"),
                        text(recovery, "condition"),
                        duration(recovery, "silentMs"),
                        time(recovery, "at")));
    }
}
