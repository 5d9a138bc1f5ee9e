package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.age;
import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.text;

import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "inbox",
        description = "List, retry and discard what channels have stored and not yet made into messages.",
        subcommands = {InboxCommand.Listing.class, InboxCommand.Retry.class, InboxCommand.Discard.class})
public final class InboxCommand extends CommandGroup {
    @Command(name = "list", description = "List the events that were set aside, and those that wait.")
    static final class Listing extends LimitedListing {
        Listing() {
            super("inbox.list");
        }

        @Override
        void describe(JsonNode inbox, Printout out) {
            out.table(
                    inbox.path("events"),
                    List.of("ID", "CHANNEL", "CHAT", "STATE", "AGE", "BYTES", "PROBLEM"),
                    event -> List.of(
                            text(event, "id"),
                            text(event, "channel"),
                            excerpt(event, "chat"),
                            event.path("setAside").asBoolean() ? "set aside" : "waiting",
                            age(event, "receivedAt"),
                            text(event, "bytes"),
                            text(event, "problem")),
                    "The inbox is empty.");
        }
    }

    @Command(name = "retry", description = "Have an event that was set aside parsed again.")
    static final class Retry extends OnSetAside {
        Retry() {
            super("inbox.retry", "retried", "will be parsed again");
        }
    }

    @Command(name = "discard", description = "Delete an event that was set aside.")
    static final class Discard extends OnSetAside {
        Discard() {
            super("inbox.discard", "discarded", "will never be parsed");
        }
    }

    abstract static class OnSetAside extends ActionOnOneOrAll {
        private final String result;

        OnSetAside(String method, String verdict, String result) {
            super(method, verdict);
            this.result = result;
        }

        @Override
        String done(JsonNode answer) {
            int count = answer.path("count").asInt();
            return (which.all ? count + (count == 1 ? " event" : " events") : "Event " + which.id) + " " + result + ".";
        }

        @Override
        String notDone(JsonNode answer) {
            return which.all
                    ? "No event is set aside."
                    : "No event " + which.id + " is set aside. One that is waiting is still being tried.";
        }
    }
}
