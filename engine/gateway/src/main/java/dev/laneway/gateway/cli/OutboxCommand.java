package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.age;
import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.route;
import static dev.laneway.gateway.cli.Cells.text;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "outbox",
        description = "List, retry and discard replies that have not been delivered.",
        subcommands = {OutboxCommand.Listing.class, OutboxCommand.Retry.class, OutboxCommand.Discard.class})
public final class OutboxCommand extends CommandGroup {
    @Command(name = "list", description = "List the replies that are on their way or were given up on.")
    static final class Listing extends LimitedListing {
        Listing() {
            super("outbox.list");
        }

        @Override
        void describe(JsonNode outbox, Printout out) {
            out.table(
                    outbox.path("replies"),
                    List.of("ID", "TO", "STATE", "AGE", "TEXT", "PROBLEM"),
                    reply -> List.of(
                            text(reply, "id"),
                            route(reply),
                            reply.path("undelivered").asBoolean() ? "undelivered" : "pending",
                            age(reply, "createdAt"),
                            excerpt(reply, "text"),
                            text(reply, "problem")),
                    "Every reply has been delivered.");
        }
    }

    @Command(name = "retry", description = "Try again to send a reply that was given up on.")
    static final class Retry extends ActionOnOneOrAll {
        Retry() {
            super("outbox.retry", "retried");
        }

        @Override
        String done(JsonNode answer) {
            int count = answer.path("count").asInt();
            return count > 1
                    ? count + " replies will be sent as soon as their channels are connected."
                    : (which.all ? "1 reply" : "Reply " + which.id)
                            + " will be sent as soon as its channel is connected.";
        }

        @Override
        String notDone(JsonNode answer) {
            return "There is no undelivered reply" + (which.all ? "" : " " + which.id)
                    + ". One that is pending is still being tried.";
        }
    }

    @Command(name = "discard", description = "Give up on a reply for good. It stays in its session's history.")
    static final class Discard extends Action {
        @Parameters(paramLabel = "ID", converter = ListedId.class, description = "As outbox list shows it.")
        private long id;

        Discard() {
            super("outbox.discard", "discarded");
        }

        @Override
        Map<String, ?> parameters() {
            return Map.of("id", id);
        }

        @Override
        String done(JsonNode answer) {
            return "Reply " + id + " will not be sent.";
        }

        @Override
        String notDone(JsonNode answer) {
            return "The outbox has no reply " + id + ". It may have been delivered.";
        }
    }
}
