package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.gateway.home.Home;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "reload", description = "Have the running gateway apply its configuration file.")
public final class ReloadCommand extends Report {
    private static final int KEYS_SHOWN = 10;
    private static final int PLACEMENT_ATTEMPTS = 60;
    private static final Duration PLACEMENT_PAUSE = Duration.ofMillis(250);

    @Override
    JsonNode gather(Home home) {
        try (Admin admin = Admin.Running.at(home)
                .orElseThrow(() -> new SetupException("No gateway is running in " + home.location()
                        + ". The next one reads the file as it starts."))) {
            JsonNode result = admin.call("config.reload");
            JsonNode status = oncePlaced(admin, result.path("accounts"));
            if (status.path("nodes").size() > 1) {
                NodeReport.differences(status).forEach(((ObjectNode) result).putArray("otherNodes")::add);
            }
            for (JsonNode channel : status.path("channels")) {
                for (JsonNode account : result.path("accounts")) {
                    if (text(account, "id").equals(text(channel, "id"))) {
                        ((ObjectNode) account).setAll((ObjectNode) channel);
                    }
                }
            }
            return result;
        }
    }

    /** A cluster takes a moment to give a new account its node, and until then the account's health says nothing. */
    private static JsonNode oncePlaced(Admin admin, JsonNode changes) {
        List<JsonNode> wanted = changes.valueStream()
                .filter(account -> text(account, "change").equals("started"))
                .map(account -> account.path("id"))
                .toList();
        for (int attempt = 1; ; attempt++) {
            JsonNode status = admin.call("status");
            List<JsonNode> placed = status.path("nodes")
                    .valueStream()
                    .flatMap(node -> node.path("accounts").valueStream())
                    .toList();
            if (!status.has("nodes") || wanted.isEmpty() || attempt == PLACEMENT_ATTEMPTS) {
                return status;
            }
            if (placed.containsAll(wanted)) {
                // The health in that answer was read before the nodes.
                return admin.call("status");
            }
            Uninterruptibles.sleepUninterruptibly(PLACEMENT_PAUSE);
        }
    }

    @Override
    void describe(JsonNode result, Printout out) {
        out.line(
                result.path("applied").isEmpty()
                        ? "There was nothing to apply."
                        : "Applied " + keys(result, "applied") + ".");
        List<List<String>> rows = new ArrayList<>();
        for (JsonNode agent : result.path("agents")) {
            rows.add(List.of("agent", text(agent, "id"), text(agent, "change"), ""));
        }
        for (JsonNode account : result.path("accounts")) {
            String health = text(account, "health") + (account.has("detail") ? ": " + text(account, "detail") : "");
            rows.add(List.of("account", text(account, "id"), text(account, "change"), health));
        }
        out.table(rows, List.of("KIND", "ID", "CHANGE", "HEALTH"), row -> row);
        if (hasRemoved(result.path("agents"))) {
            out.paragraph("Messages that still waited for a removed agent fail, and their senders are told.");
        }
        if (hasRemoved(result.path("accounts"))) {
            out.paragraph("A removed account sends nothing more. What it had yet to send is in: laneway outbox list");
        }
        if (result.path("cancelled").asInt() > 0) {
            out.paragraph(
                    "Messages cancelled because their senders are no longer let in: " + text(result, "cancelled"));
        }
        if (result.has("otherNodes")) {
            out.paragraph("Only this node has read its file. Each of the others needs a reload of its own.");
            result.path("otherNodes").forEach(difference -> out.line(difference.asString()));
        }
        if (!result.path("needRestart").isEmpty()) {
            out.paragraph("Not in force until a restart: " + keys(result, "needRestart") + ".");
        }
    }

    @Override
    Optional<String> failure(JsonNode result) {
        return result.path("accounts")
                .valueStream()
                .filter(account -> text(account, "health").equals("failed"))
                .findFirst()
                .map(account -> "The file is in force, but the account " + text(account, "id") + " has stopped.");
    }

    /** The first of the keys that a field lists. */
    static String keys(JsonNode item, String field) {
        List<String> keys =
                item.path(field).valueStream().map(JsonNode::asString).toList();
        return String.join(", ", keys.subList(0, Math.min(KEYS_SHOWN, keys.size())))
                + (keys.size() > KEYS_SHOWN ? " and " + (keys.size() - KEYS_SHOWN) + " more" : "");
    }

    private static boolean hasRemoved(JsonNode changes) {
        return changes.valueStream().anyMatch(it -> text(it, "change").equals("removed"));
    }
}
