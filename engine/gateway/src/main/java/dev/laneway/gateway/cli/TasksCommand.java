package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.age;
import static dev.laneway.gateway.cli.Cells.excerpt;
import static dev.laneway.gateway.cli.Cells.text;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "tasks",
        description = "List and cancel subagents and firings of cron jobs.",
        subcommands = {TasksCommand.Listing.class, TasksCommand.Cancel.class})
public final class TasksCommand extends CommandGroup {
    @Command(name = "list", description = "List the open tasks, then those that ended in the last seven days.")
    static final class Listing extends LimitedListing {
        Listing() {
            super("tasks.list");
        }

        @Override
        void describe(JsonNode answer, Printout out) {
            out.table(
                    answer.path("tasks"),
                    List.of("ID", "KIND", "STATE", "AGE", "NAME", "DETAIL"),
                    task -> List.of(
                            text(task, "id"),
                            text(task, "kind"),
                            text(task, "state"),
                            age(task, "createdAt"),
                            excerpt(task, "name"),
                            excerpt(task, "detail")),
                    "There are no tasks.");
        }
    }

    @Command(name = "cancel", description = "Cancel a task and its subagents.")
    static final class Cancel extends Action {
        @Parameters(paramLabel = "ID", converter = ListedId.class, description = "As tasks list shows it.")
        private long id;

        Cancel() {
            super("tasks.cancel", "cancelled");
        }

        @Override
        Map<String, ?> parameters() {
            return Map.of("id", id);
        }

        @Override
        String done(JsonNode answer) {
            return "Cancelled task " + id + ".";
        }

        @Override
        String notDone(JsonNode answer) {
            return "No task " + id + " is waiting or running.";
        }
    }
}
