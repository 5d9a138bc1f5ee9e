package dev.laneway.gateway.protocol;

import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.Via;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.session.SessionView;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The objects that several methods and events share. A {@code key} here is the one that the client knows. */
public final class Shapes {
    static final int EXCERPT_LENGTH = 160;

    private Shapes() {}

    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static Payload about(String key, String runId) {
        return new Payload().with("sessionKey", key).with("runId", runId);
    }

    static Payload state(String key, MessageStatus status) {
        Message message = status.message();
        return about(key, message.id())
                .with("number", message.number())
                .with("state", status.state().id())
                .unlessZero("position", status.position())
                .unlessEmpty("reason", status.standing().reason())
                .with("mode", message.mode().id())
                .with("via", id(status.standing().via()))
                .with("takenBy", takenBy(status.entry()))
                .with("role", id(message.origin().role()))
                .with("sender", message.sender().name())
                .with("channel", message.route().channel())
                .with("admittedAt", message.admittedAt());
    }

    static Payload withFiles(Payload payload, Message message) {
        List<StoredFile> files = message.content().files();
        return files.isEmpty()
                ? payload
                : payload.withAll(
                        "attachments",
                        files,
                        file -> new Payload()
                                .with("fileName", file.name())
                                .with("mimeType", file.mediaType())
                                .with("size", file.size()));
    }

    static Payload reply(String text, long at) {
        return new Payload()
                .with("role", "assistant")
                .withAll("content", List.of(new Payload().with("type", "text").with("text", text)))
                .with("timestamp", at);
    }

    /** The reply to a message; none if it has no text. */
    static @Nullable Payload replyTo(Entry entry, String text, long at) {
        if (text.isBlank()) {
            return null;
        }
        return entry.via() == Via.COMMAND ? reply(text, at).with("command", true) : reply(text, at);
    }

    /** Fills in a message's terminal event. The text goes only to a command or to the lead of its run. */
    static Payload ending(Payload event, Entry entry, String text, long at) {
        RunId run = entry.standing().run();
        String reason = entry.standing().reason();
        boolean hasText = entry.via() == Via.COMMAND || (run != null && run.number() == entry.number());
        event.with("outcome", entry.state().id())
                .with("reason", reason)
                .with("takenBy", takenBy(entry))
                .with("message", hasText ? replyTo(entry, text, at) : null);
        return switch (Ending.of(entry.state())) {
            case FINAL -> event.with("state", "final");
            case ABORTED ->
                event.with("state", "aborted")
                        .with("errorMessage", reason)
                        .with("stopReason", entry.state().id());
            case ERROR ->
                event.with("state", "error")
                        .with("errorMessage", reason)
                        .with("errorKind", entry.standing().why().code() == Reason.Code.TIMED_OUT ? "timeout" : "unknown");
        };
    }

    /** A session; with no view, one to which nothing was ever sent. */
    static Payload session(String key, @Nullable SessionView view) {
        List<String> activeRuns = view == null
                ? List.of()
                : view.run().map(run -> run.id().leadId()).stream().toList();
        Payload row = new Payload()
                .with("key", key)
                .with("agentId", "main")
                .with("kind", "direct")
                .with("status", activeRuns.isEmpty() ? "idle" : "running")
                .with("hasActiveRun", !activeRuns.isEmpty())
                .withTexts("activeRunIds", activeRuns)
                .with("waiting", view == null ? 0 : view.waiting().size());
        if (view == null) {
            return row;
        }
        Mode stored = view.record().override().mode();
        return row.with("sessionId", view.record().conversation())
                .with("updatedAt", view.record().updatedAt())
                .with("queueMode", stored == null ? null : stored.id())
                .with("diagnosis", diagnosisOf(key, view));
    }

    public static Payload settings(QueueSettings settings) {
        return new Payload()
                .with(
                        "mode",
                        sourced(
                                settings.mode(),
                                new Payload()
                                        .with("value", settings.mode().value().id())))
                .with(
                        "debounceMs",
                        sourced(
                                settings.debounce(),
                                new Payload()
                                        .with(
                                                "value",
                                                settings.debounce().value().toMillis())))
                .with(
                        "cap",
                        sourced(
                                settings.cap(),
                                new Payload().with("value", settings.cap().value())))
                .with(
                        "drop",
                        sourced(
                                settings.drop(),
                                new Payload().with("value", settings.drop().value())));
    }

    public static Payload plugin(PluginInfo plugin) {
        return new Payload()
                .with("id", plugin.id())
                .with("version", plugin.version())
                .with("description", plugin.description())
                .withAll(
                        "provides",
                        plugin.provides(),
                        provided -> new Payload()
                                .with("kind", provided.kind().label())
                                .with("id", provided.id()))
                .with("jar", plugin.jar().map(Path::toString).orElse(null))
                .with("problem", plugin.problem().orElse(null));
    }

    static @Nullable Payload diagnosisOf(String key, SessionView view) {
        return view.diagnosis().map(found -> diagnosis(key, found)).orElse(null);
    }

    static Payload diagnosis(String key, Diagnosis found) {
        return new Payload()
                .with("sessionKey", key)
                .with("condition", found.condition().id())
                .with("activity", found.activity())
                .with("ageMs", found.ageMs())
                .with("silentMs", found.silentMs())
                .with("queueDepth", found.queueDepth())
                .with("recovery", found.recovery().id())
                .with("at", found.at().toEpochMilli());
    }

    private static Payload sourced(Resolved<?> setting, Payload value) {
        return value.with("source", setting.source());
    }

    private static @Nullable String takenBy(Entry entry) {
        RunId run = entry.standing().run();
        return run == null ? null : run.leadId();
    }

    /** OpenClaw's three endings, onto which the seven outcomes map. */
    enum Ending {
        FINAL,
        ABORTED,
        ERROR;

        static Ending of(MessageState outcome) {
            return switch (outcome) {
                case ANSWERED, SUMMARIZED -> FINAL;
                case DROPPED, REJECTED, SUPERSEDED, CANCELLED -> ABORTED;
                case FAILED -> ERROR;
                case WAITING, STEERING, RUNNING -> throw new IllegalArgumentException(outcome + " is no outcome");
            };
        }
    }
}
