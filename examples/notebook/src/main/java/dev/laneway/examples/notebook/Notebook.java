package dev.laneway.examples.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Notes that outlast a conversation. Each session has its own, so a group never sees those of a direct chat. */
public final class Notebook implements Tool {
    /** An approval shows the whole notebook, and this many characters fit into one. */
    private static final int MAX_LENGTH = Question.MAX_LENGTH;

    private final Path directory;

    @Inject
    Notebook(@StateDirectory Path directory) {
        this.directory = directory;
    }

    @Override
    public String description() {
        return "Keeps notes for this chat. Add one, read them all, or clear them when the person asks for that.";
    }

    @Override
    public String inputSchema() {
        return """
                {"type": "object", "required": ["action"], "properties": {
                  "action": {"type": "string", "enum": ["add", "read", "clear"]},
                  "note": {"type": "string", "description": "What to add."}}}""";
    }

    @Override
    public ToolResult call(ToolCall call) throws IOException, InterruptedException {
        // The engine says whose notebook it is, so the model cannot ask for somebody else's.
        Path file =
                directory.resolve(UUID.nameUUIDFromBytes(call.caller().session().getBytes(UTF_8)) + ".txt");
        return switch (String.valueOf(call.arguments().get("action"))) {
            case "add" ->
                call.arguments().get("note") instanceof String note && !note.isBlank()
                        ? add(file, note.strip() + "\n")
                        : ToolResult.error("To add, give the text as \"note\".");
            case "read" -> read(file);
            case "clear" -> clear(file, call);
            default -> ToolResult.error("\"action\" must be add, read or clear.");
        };
    }

    private synchronized ToolResult add(Path file, String line) throws IOException {
        if (notes(file).length() + line.length() > MAX_LENGTH) {
            return ToolResult.error("That does not fit: a notebook holds " + MAX_LENGTH + " characters.");
        }
        Files.write(file, line.getBytes(UTF_8), CREATE, APPEND);
        return ToolResult.of("Added.");
    }

    private ToolResult read(Path file) throws IOException {
        String notes = notes(file);
        return notes.isEmpty()
                ? ToolResult.of("There are no notes.")
                : ToolResult.of(notes, Attachment.of("notes.txt", "text/plain", notes.getBytes(UTF_8)));
    }

    /** It holds no lock while it asks, since an answer can take an hour. */
    private ToolResult clear(Path file, ToolCall call) throws IOException, InterruptedException {
        String shown = notes(file);
        Decision decision = call.ask(Question.approval("Delete these notes?", shown));
        if (decision instanceof Decision.Denied denied) {
            return ToolResult.error("The notes are kept: " + denied.reason());
        }
        return deleteIfStill(file, shown);
    }

    private synchronized ToolResult deleteIfStill(Path file, String approved) throws IOException {
        if (!notes(file).equals(approved)) {
            return ToolResult.error("The notes are kept, because they changed after the person saw them.");
        }
        Files.deleteIfExists(file);
        return ToolResult.of("Cleared.");
    }

    private synchronized String notes(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file) : "";
    }
}
