package dev.laneway.core.internal.command;

import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Reason;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.queue.Cancellation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The words of the engine's replies to commands, as Markdown that also reads well unrendered. */
public final class CommandReplies {
    public static final String CAP_IGNORED = "A cap below 1 is ignored.";
    public static final String ADMINS_ONLY =
            "In a group, only an admin may do that. Anybody may use /steer and /followup.";

    public static final String HELP = """
            Messages sent while the agent works are handled in one of four modes:
            - steer: join the run in progress
            - followup: run later, one turn each
            - collect: run later, all in one turn
            - interrupt: stop the run and go first

            Commands:
            - `/queue`: the settings in force, and where each comes from
            - `/queue <mode> [debounce:0.5s] [cap:25] [drop:summarize]`: change them; with text after it, for that message alone
            - `/queue reset`: back to the configured settings
            - `/queue list`, `/queue cancel <id>`: see and cancel waiting messages
            - `/steer <text>`, `/followup <text>`: one message in that mode
            - `/stop`: stop the run and cancel your waiting messages
            - `/status`: what this session is doing
            - `/approve [id]`, `/deny [id]`, `/choose [id] <number>`: answer the agent's question
            - `/new`: stop and start a fresh conversation""";

    private static final int MAX_LISTED = 50;

    private CommandReplies() {}

    public static String invalid(String problem) {
        return problem
                + " Nothing changed. Use `/queue <mode> [debounce:0.5s] [cap:25] [drop:summarize]`, where the mode"
                + " is steer, followup, collect or interrupt; or `/queue reset`, `/queue list`, `/queue cancel <id>`.";
    }

    public static String unknownStrategy(String id, Collection<String> known) {
        return invalid(quote(id) + " is not a drop strategy; there are " + String.join(", ", known) + ".");
    }

    public static String settings(String heading, QueueSettings settings) {
        return heading
                + line("mode", settings.mode().value().id(), settings.mode())
                + line("debounce", Durations.format(settings.debounce().value()), settings.debounce())
                + line("cap", settings.cap().value().toString(), settings.cap())
                + line("drop", settings.drop().value(), settings.drop());
    }

    private static String line(String field, String value, Resolved<?> resolved) {
        return "\n- " + field + ": " + value + " (" + resolved.source() + ")";
    }

    public static String list(List<MessageStatus> waiting) {
        if (waiting.isEmpty()) {
            return "Nothing is waiting.";
        }
        StringBuilder text = new StringBuilder(count(waiting.size(), "message") + " waiting:");
        for (MessageStatus status : waiting.subList(0, Math.min(waiting.size(), MAX_LISTED))) {
            Message message = status.message();
            text.append("\n- #")
                    .append(message.number())
                    .append(" (")
                    .append(describe(status))
                    .append(") ");
            text.append(quote(message.sender().name()))
                    .append(": ")
                    .append(code(message.content().excerpt(60)));
        }
        if (waiting.size() > MAX_LISTED) {
            text.append("\n- and ").append(waiting.size() - MAX_LISTED).append(" more");
        }
        return text + "\n\n`/queue cancel <id>` cancels one.";
    }

    private static String describe(MessageStatus status) {
        if (status.progress().why().code() == Reason.Code.UNAVAILABLE) {
            return "waits for the agent";
        }
        return switch (status.progress().via()) {
            case SUMMARY -> "in the summary";
            case STEER -> "being steered";
            case FALLBACK -> "place " + status.position() + ", followup";
            case TURN, COMMAND ->
                "place " + status.position() + ", " + status.message().mode().id();
        };
    }

    public static String cancelled(long number, Cancellation.Verdict verdict) {
        return switch (verdict) {
            case CANCELLED -> "Cancelled #" + number + ".";
            case FORBIDDEN -> "#" + number + " is somebody else's, so only its sender or an admin may cancel it.";
            case HANDED_OVER -> "#" + number + " has already joined the run. /stop ends the whole run.";
            case UNKNOWN -> "#" + number + " is not waiting here. /queue list shows what is.";
        };
    }

    /**
     * What a stop did.
     *
     * @param othersRemain whether something of somebody else's was left alone
     */
    public static String stopped(boolean run, int waiting, int subagents, boolean othersRemain) {
        List<String> parts = new ArrayList<>();
        if (run) {
            parts.add("Stopped the run.");
        }
        if (waiting > 0) {
            parts.add("Cancelled " + count(waiting, "waiting message") + ".");
        }
        if (subagents > 0) {
            parts.add("Stopped " + count(subagents, "subagent") + ".");
        }
        if (parts.isEmpty()) {
            parts.add(othersRemain ? "Nothing of yours is running or waiting." : "Nothing is running or waiting.");
        } else if (othersRemain) {
            parts.add("Other people's turns stay.");
        }
        return String.join(" ", parts);
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** What a person typed, as a code span, so that it is neither markup nor a mention. */
    public static String quote(String typed) {
        return code(Excerpts.oneLine(typed, 40));
    }

    private static String code(String line) {
        return "`" + (line.isEmpty() ? " " : line.replace('`', '\'')) + "`";
    }
}
