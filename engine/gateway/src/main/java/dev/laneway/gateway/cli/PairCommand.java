package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.text;
import static dev.laneway.gateway.cli.Cells.time;

import dev.laneway.gateway.home.Home;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "pair",
        description = "Let strangers in by their pairing codes, and shut them out again.",
        subcommands = {
            PairCommand.Listing.class,
            PairCommand.Approve.class,
            PairCommand.Deny.class,
            PairCommand.Revoke.class
        })
public final class PairCommand extends CommandGroup {
    @Command(name = "list", description = "List the pending codes and the approved senders.")
    static final class Listing extends Report {
        @Override
        JsonNode gather(Home home) {
            return Admin.ask(home, "pairing.list", Map.of());
        }

        @Override
        void describe(JsonNode pairing, Printout out) {
            out.table(
                    pairing.path("pending"),
                    List.of("CODE", "CHANNEL", "SENDER", "EXPIRES", "NAME"),
                    request -> List.of(
                            text(request, "code"),
                            text(request, "channel"),
                            text(request, "senderId"),
                            time(request, "expiresAt"),
                            excerpt(request, "senderName")),
                    "No code is pending.");
            out.table(
                    pairing.path("members"),
                    List.of("CHANNEL", "SENDER", "APPROVED", "NAME"),
                    member -> List.of(
                            text(member, "channel"),
                            text(member, "senderId"),
                            time(member, "approvedAt"),
                            excerpt(member, "senderName")),
                    "Nobody has been approved by code.");
        }
    }

    @Command(name = "approve", description = "Let in whoever was given this code. They can then use the agent's tools.")
    static final class Approve extends OnCode {
        Approve() {
            super("pairing.approve", "approved");
        }

        @Override
        String done(JsonNode answer) {
            JsonNode member = answer.path("member");
            return "Approved %s on %s (%s)."
                    .formatted(text(member, "senderId"), text(member, "channel"), excerpt(member, "senderName"));
        }
    }

    @Command(name = "deny", description = "Withdraw a code. Its sender is told nothing.")
    static final class Deny extends OnCode {
        Deny() {
            super("pairing.deny", "denied");
        }

        @Override
        String done(JsonNode answer) {
            return "Denied the code " + code + ".";
        }
    }

    abstract static class OnCode extends Action {
        @Parameters(paramLabel = "CODE", description = "The code that the sender was given.")
        String code = "";

        OnCode(String method, String verdict) {
            super(method, verdict);
        }

        @Override
        final Map<String, ?> parameters() {
            return Map.of("code", code);
        }

        @Override
        final String notDone(JsonNode answer) {
            return "The code " + code
                    + " is not pending. A code lasts an hour; laneway pair list shows those that are.";
        }
    }

    @Command(name = "revoke", description = "Take back an approval, and cancel that person's messages and runs.")
    static final class Revoke extends Action {
        @Parameters(index = "0", paramLabel = "CHANNEL", description = "The channel's id.")
        private String channel = "";

        @Parameters(index = "1", paramLabel = "SENDER", description = "The sender's id, as pair list shows it.")
        private String sender = "";

        Revoke() {
            super("pairing.revoke", "revoked");
        }

        @Override
        Map<String, ?> parameters() {
            return Map.of("channel", channel, "senderId", sender);
        }

        @Override
        String done(JsonNode answer) {
            return "Revoked the approval of " + sender + " on " + channel + ".";
        }

        @Override
        String notDone(JsonNode answer) {
            return "%s was not approved by code on %s. Those in allowFrom are removed in the configuration."
                    .formatted(sender, channel);
        }
    }
}
