package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;
import static dev.laneway.gateway.cli.Cells.time;

import dev.laneway.gateway.home.Home;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** {@code laneway sessions}. */
@Command(
        name = "sessions",
        description = "List, export and delete sessions.",
        subcommands = {SessionsCommand.Listing.class, SessionsCommand.Export.class, SessionsCommand.Delete.class})
public final class SessionsCommand extends CommandGroup {
    private static final String KEY = "As sessions list shows it, or the name given to chat --session.";

    @Command(name = "list", description = "List the sessions, most recently answered first.")
    static final class Listing extends Report {
        @Option(names = "--limit", paramLabel = "N", description = "At most this many, up to 1000 (${DEFAULT-VALUE}).")
        private int limit = 100;

        @Option(names = "--offset", paramLabel = "N", description = "Leave out the first so many.")
        private int offset;

        @Override
        JsonNode gather(Home home) {
            return Admin.ask(home, "sessions.list", Map.of("limit", limit, "offset", offset));
        }

        @Override
        void describe(JsonNode page, Printout out) {
            out.table(
                    page.path("sessions"),
                    List.of("KEY", "STATE", "WAITING", "UPDATED"),
                    session -> List.of(
                            text(session, "key"),
                            text(session, "status"),
                            text(session, "waiting"),
                            time(session, "updatedAt")),
                    offset == 0 ? "There are no sessions." : "There are no more sessions.");
            if (page.has("nextOffset")) {
                out.paragraph("There are more: laneway sessions list --offset " + text(page, "nextOffset"));
            }
        }
    }

    @Command(
            name = "export",
            description = "Print a session's whole history, as one line of JSON for each message and reply.")
    static final class Export extends Report {
        @Parameters(paramLabel = "KEY", description = KEY)
        private String key = "";

        /** Prints each page as it comes, since a history may be larger than the heap. */
        @Override
        JsonNode gather(Home home) {
            try (Admin admin = Admin.of(home)) {
                JsonNode page = admin.call("sessions.export", Map.of("key", key));
                while (page.has("nextCursor")) {
                    page.path("items").forEach(this::printJson);
                    page = admin.call("sessions.export", Map.of("key", key, "cursor", text(page, "nextCursor")));
                }
                return MissingNode.getInstance();
            }
        }

        @Override
        void describe(JsonNode nothing, Printout out) {}
    }

    @Command(
            name = "delete",
            description = {
                "Cancel a session's work, and erase all that is kept of it. This cannot be undone.",
                "The store is then written anew, and new messages wait until it is."
            })
    static final class Delete extends Report {
        @ArgGroup(multiplicity = "1")
        private Which which = new Which();

        @Override
        JsonNode gather(Home home) {
            try (Admin admin = Admin.of(home)) {
                if (admin instanceof Admin.Stopped stopped) {
                    // Only a runtime that is built can delete its own files.
                    stopped.engine().setup().activate(false);
                }
                return admin.client()
                        .callPatiently(
                                "sessions.delete",
                                which.sender == null ? Map.of("key", which.key) : which.sender.parameters());
            }
        }

        @Override
        void describe(JsonNode result, Printout out) {
            if (result.path("deleted").asBoolean()) {
                out.line("Deleted %s and %s from %s."
                        .formatted(
                                count(result.path("messages").asLong(), "message", "messages"),
                                count(result.path("replies").asLong(), "reply", "replies"),
                                count(result.path("sessions").size(), "session", "sessions")));
            }
            for (JsonNode key : result.path("remaining")) {
                out.line(key.asString() + " keeps other people's messages, or newer ones. Its agent starts afresh.");
            }
            result.path("warnings").forEach(warning -> out.line(warning.asString()));
        }

        @Override
        Optional<String> failure(JsonNode result) {
            if (!result.path("warnings").isEmpty()) {
                return Optional.of("Some of the text may still be kept.");
            }
            if (result.path("deleted").asBoolean()) {
                return Optional.empty();
            }
            return Optional.of((which.sender == null
                            ? "There is no session " + which.key
                            : "No session has a message of " + which.sender)
                    + ". No earlier deletion is left unfinished.");
        }

        private static String count(long count, String one, String many) {
            return count + " " + (count == 1 ? one : many);
        }
    }

    static final class Which {
        @Parameters(paramLabel = "KEY", description = KEY)
        String key = "";

        @Option(
                names = "--sender",
                paramLabel = "CHANNEL:ID",
                converter = SenderOption.Converter.class,
                description = "This person's part of every session, with the agent's replies and memory there.")
        @Nullable
        SenderOption sender;
    }
}
