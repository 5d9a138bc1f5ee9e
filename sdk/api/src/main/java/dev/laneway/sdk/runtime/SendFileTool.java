package dev.laneway.sdk.runtime;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tool with which a model sends a file to the chat during one turn: a file from the run's workspace, or one that a
 * tool has given. It is a tool so that no answer has to be searched for paths or markers. Its description never changes,
 * so it keeps a provider's cache valid. Any thread may call these methods.
 */
public final class SendFileTool implements OfferedTool {
    public static final String NAME = "send_file";

    /** What the model reads after a call that has sent its file, and with it the {@link Reply}'s draft. */
    public static final String SENT = "The file is on its way to the chat.";

    private static final String ID_PREFIX = "result:";
    private static final Pattern ID = Pattern.compile(ID_PREFIX + "([0-9]{1,18})");
    private static final int LONGEST_LABEL = 200;

    private final Turn turn;
    private final ResultFiles results;
    private final @Nullable WorkspaceFiles workspace;

    private SendFileTool(Turn turn, @Nullable WorkspaceFiles workspace) {
        this.turn = turn;
        this.workspace = workspace;
        results = new ResultFiles(turn.state());
    }

    /** For an agent that has no workspace. */
    public static SendFileTool of(Turn turn) {
        return new SendFileTool(turn, null);
    }

    public static SendFileTool of(Turn turn, WorkspaceFiles workspace) {
        return new SendFileTool(turn, workspace);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return workspace == null
                ? "Sends a file from a tool's result to the chat, where people get no file otherwise."
                        + " Give the id that the result states."
                : "Sends a file to the chat. People there cannot open your paths or links to files, so this is the only"
                        + " way to give them one. Give the path of a file in your working directory, or the id that a"
                        + " tool's result states for its file.";
    }

    @Override
    public String inputSchema() {
        return "{\"type\":\"object\",\"properties\":{\"file\":{\"type\":\"string\"}},\"required\":[\"file\"]}";
    }

    @Override
    public ToolResult call(String argumentsJson) throws InterruptedException {
        String named;
        try {
            named = ConfigFactory.parseString(
                            argumentsJson, ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON))
                    .getString("file");
        } catch (ConfigException e) {
            return ToolResult.error("The argument \"file\" must be a text that names one file.");
        }
        try {
            turn.reply().sendFile(find(named));
            return ToolResult.of(SENT);
        } catch (IOException e) {
            return ToolResult.error("Nothing was sent. " + e.getMessage());
        }
    }

    /**
     * Stores the files of another tool's result in the conversation's state, so that the model can send them. A
     * conversation keeps its newest 20, up to 40 MiB, under keys that begin with {@code laneway.files}.
     *
     * @return the result for the model: its files are those that were stored, and its text begins with a line for each
     *     file, which cutting a long text therefore leaves
     */
    public ToolResult keepFiles(ToolResult result) {
        if (result.files().isEmpty()) {
            return result;
        }
        StringJoiner lines = new StringJoiner("\n");
        List<Attachment> kept = new ArrayList<>();
        int room = ResultFiles.MOST_BYTES;
        for (Attachment file : result.files()) {
            if (kept.size() == ResultFiles.MOST_FILES) {
                lines.add("[The result's other files are left out, because only %d are kept.]".formatted(kept.size()));
                break;
            }
            try {
                byte[] bytes = read(file, room);
                room -= bytes.length;
                long number = results.add(file.name(), file.mediaType(), bytes);
                kept.add(Attachment.of(file.name(), file.mediaType(), bytes));
                lines.add("[File %s, %d bytes. To send it to the chat, call %s with the id %s%d.]"
                        .formatted(label(file), bytes.length, NAME, ID_PREFIX, number));
            } catch (IOException e) {
                lines.add("[File %s is left out, because %s.]".formatted(label(file), e.getMessage()));
            }
        }
        if (!result.text().isBlank()) {
            lines.add(result.text());
        }
        return new ToolResult(lines.toString(), kept, result.isError());
    }

    private Attachment find(String named) throws IOException, InterruptedException {
        Matcher id = ID.matcher(named.strip());
        if (id.matches()) {
            return results.get(Long.parseLong(id.group(1)))
                    .orElseThrow(() -> new IOException("No file has that id. Only the newest " + ResultFiles.MOST_FILES
                            + " files are kept, so its tool may have to make it again."));
        }
        if (workspace == null) {
            throw new IOException("Only a file from a tool's result can be sent, by the id that the result states,"
                    + " such as " + ID_PREFIX + "1.");
        }
        return workspace.read(named);
    }

    private static byte[] read(Attachment file, int room) throws IOException {
        byte[] bytes;
        try (InputStream content = file.open()) {
            bytes = content.readNBytes(Attachment.MAX_BYTES + 1);
        } catch (IOException | RuntimeException e) {
            // The content is a plugin's code, whose words are not for the model.
            throw new IOException("it could not be read", e);
        }
        if (bytes.length == 0) {
            throw new IOException("it is empty");
        }
        if (bytes.length > Attachment.MAX_BYTES) {
            throw new IOException("it is over " + (Attachment.MAX_BYTES >> 20) + " MiB");
        }
        if (bytes.length > room) {
            throw new IOException("the result's files are over " + (ResultFiles.MOST_BYTES >> 20) + " MiB together");
        }
        return bytes;
    }

    /** A tool chose the name. {@link Attachment#toString} keeps it from closing its line and opening another. */
    private static String label(Attachment file) {
        return file.toString().replaceFirst("^(.{" + LONGEST_LABEL + "}).+", "$1…");
    }
}
