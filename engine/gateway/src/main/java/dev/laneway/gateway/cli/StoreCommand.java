package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.HomeDatabase;
import dev.laneway.sdk.SetupException;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code laneway store}. */
@Command(name = "store", description = "Move the home's store into PostgreSQL.", subcommands = StoreCommand.Copy.class)
public final class StoreCommand extends CommandGroup {
    @Command(
            name = "copy",
            description = {
                "Copy the home's SQLite store into the empty database that store.url names.",
                "Stop the gateway first. All of it is copied, or nothing."
            })
    static final class Copy extends Report {
        @Override
        JsonNode gather(Home home) {
            HomeDatabase database = home.database()
                    .orElseThrow(
                            () -> new SetupException(
                                    "The configuration names no database to copy into. Set store.url, store.user and store.password."));
            ObjectNode result = JsonNodeFactory.instance
                    .objectNode()
                    .put("from", home.storeFile().toString())
                    .put("to", database.toString());
            ObjectNode copied = result.putObject("copied");
            database.copyOwnStore(this::progress).forEach(copied::put);
            return result;
        }

        @Override
        void describe(JsonNode result, Printout out) {
            JsonNode copied = result.path("copied");
            out.line(
                    "Copied the store into %s, and checked the copy. Sessions: %s. Messages: %s. Replies: %s. Files: %s."
                            .formatted(
                                    text(result, "to"),
                                    text(copied, "sessions"),
                                    text(copied, "messages"),
                                    text(copied, "replies"),
                                    text(copied, "files")));
            out.line("%s is no longer used. Move it away, with %<s-files if there is one, once all runs well."
                    .formatted(text(result, "from")));
        }
    }
}
