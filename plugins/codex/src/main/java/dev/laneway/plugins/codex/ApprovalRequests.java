package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Puts one turn's requests for approval to a person. An approval counts for that one request, never for a session or a kind of
 * command. A request that cannot be shown whole is declined.
 */
final class ApprovalRequests {
    private static final String COMMAND = "item/commandExecution/requestApproval";
    private static final String FILE_CHANGE = "item/fileChange/requestApproval";
    private static final String ELICITATION = "mcpServer/elicitation/request";
    static final Set<String> METHODS = Set.of(COMMAND, FILE_CHANGE, ELICITATION);

    /** What a command would get besides being run. */
    private static final List<String> GRANTS = List.of("additionalPermissions", "networkApprovalContext");

    private final Turn turn;
    private final ApprovalMode mode;
    private final CodexSettings settings;

    /** A request for a change of files names only its item. */
    private final Map<String, JsonNode> changesByItem = new HashMap<>();

    ApprovalRequests(Turn turn, CodexSettings settings) {
        this.turn = turn;
        this.settings = settings;
        mode = settings.approvals();
    }

    static void decline(Event.ApprovalAsked request) {
        request.answer().accept(ServerRequests.refusalOf(request.method()));
    }

    void notified(String method, JsonNode item) {
        if (item.path("type").asString("").equals("fileChange")) {
            String id = item.path("id").asString("");
            if (method.equals("item/completed")) {
                changesByItem.remove(id);
            } else {
                changesByItem.put(id, item.path("changes"));
            }
        }
    }

    /** Asks on the run's thread, and answers Codex however that ends. */
    void decide(Event.ApprovalAsked request, ReplyWriter writer) throws InterruptedException {
        boolean isApproved = false;
        try {
            Optional<Shown> shown = mode == ApprovalMode.REJECT ? Optional.empty() : show(request);
            if (shown.isPresent()) {
                writer.withdrawPreview();
                boolean forAdmin = shown.get().leavesSandbox() || mode == ApprovalMode.ASK_ADMIN;
                isApproved = Approvals.ask(turn, shown.get().text(), shown.get().details(), forAdmin)
                        .isApproved();
            }
        } finally {
            if (!isApproved) {
                decline(request);
            }
        }
        if (isApproved) {
            request.answer()
                    .accept(
                            request.method().equals(ELICITATION)
                                    ? Map.of("action", "accept", "content", Map.of())
                                    : Map.of("decision", "accept"));
        }
    }

    private Optional<Shown> show(Event.ApprovalAsked request) {
        JsonNode parameters = request.parameters();
        return switch (request.method()) {
            case COMMAND -> command(parameters);
            case FILE_CHANGE -> fileChange(parameters);
            default -> toolCall(parameters);
        };
    }

    /** Codex does not say whether a command would stay in the sandbox, so each is taken to leave it. */
    private Optional<Shown> command(JsonNode request) {
        String command = request.path("command").asString("");
        if (command.isBlank() || !canBeEntered(request.path("cwd").asString(""))) {
            return Optional.empty();
        }
        String grants = GRANTS.stream()
                .filter(request::hasNonNull)
                .map(grant -> grant + ": " + request.get(grant) + "\n")
                .collect(Collectors.joining());
        String text = request.path("kind").asString("").equals("writeStdin")
                ? "May Codex type this into a command that runs outside its sandbox?"
                : "May Codex run this outside its sandbox?";
        // As JSON, so that a directory's name cannot pass for the command.
        return Optional.of(new Shown(text, "in " + request.path("cwd") + "\n" + grants + command, true));
    }

    /** Codex runs a command somewhere else, without a word, if its directory is hidden. */
    private boolean canBeEntered(String directory) {
        try {
            Path real = Path.of(directory).toRealPath();
            return real.startsWith(settings.workspace())
                    || settings.hidden().stream().noneMatch(real::startsWith);
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    private Optional<Shown> fileChange(JsonNode request) {
        JsonNode changes = changesByItem.get(request.path("itemId").asString(""));
        if (changes == null || changes.isEmpty() || request.hasNonNull("grantRoot")) {
            return Optional.empty();
        }
        String details = changes.valueStream().map(ApprovalRequests::change).collect(Collectors.joining("\n"));
        return Optional.of(new Shown("May Codex change these files, outside its sandbox?", details, true));
    }

    /** Each line of the content is marked, so that none can pass for the heading of another file. */
    private static String change(JsonNode change) {
        JsonNode kind = change.path("kind");
        String move = kind.hasNonNull("move_path") ? " and move it to " + kind.get("move_path") : "";
        return kind.path("type").asString("") + " " + change.path("path") + move + "\n"
                + change.path("diff").asString("").replaceAll("(?md)^", "| ").stripTrailing();
    }

    /** A call of a tool of an MCP server in Codex's own settings. A server's own question is no approval. */
    private static Optional<Shown> toolCall(JsonNode request) {
        JsonNode call = request.path("_meta");
        if (!call.path("codex_approval_kind").asString("").equals("mcp_tool_call")
                || !call.hasNonNull("tool_name")
                || !call.has("tool_params")) {
            return Optional.empty();
        }
        String tool = request.path("serverName").asString("") + "__"
                + call.path("tool_name").asString("");
        return Optional.of(new Shown(
                "May Codex make this tool call?",
                tool + " " + call.path("tool_params").toPrettyString(),
                false));
    }

    private record Shown(String text, String details, boolean leavesSandbox) {}
}
