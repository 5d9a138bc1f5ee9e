package dev.laneway.core.internal.admission;

import dev.laneway.core.internal.command.CommandReplies;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.session.SessionView;

/** The reply to {@code /status}. */
final class StatusReply {
    private StatusReply() {}

    static String of(SessionView session, QueueSettings settings) {
        StringBuilder text =
                new StringBuilder(session.run().map(StatusReply::running).orElseGet(() -> resting(session)));
        text.append("\n- waiting: ").append(session.waiting().size());
        text.append(" (cap ").append(settings.cap().value()).append(')');
        text.append("\n- mode: ").append(settings.mode().value().id());
        text.append("\n- quiet window: ")
                .append(Durations.format(settings.debounce().value()));
        session.diagnosis()
                .ifPresent(found -> text.append("\n- check: `")
                        .append(found.condition().id())
                        .append("`, last progress ")
                        .append(seconds(found.silentMs()))
                        .append(" ago"));
        return text.toString();
    }

    private static String running(SessionView.ActiveRun run) {
        String activity = run.activity().isEmpty() ? "" : ", in a " + CommandReplies.quote(run.activity());
        return "Running for " + seconds(run.ageMs()) + " on " + run.runtime() + activity + ".";
    }

    private static String resting(SessionView session) {
        if (session.missingRuntime().isPresent()) {
            return "Waiting for the runtime " + session.missingRuntime().get() + ", which is not installed.";
        }
        return session.open().isEmpty() ? "Idle." : "Waiting for a lane or for the quiet window.";
    }

    private static String seconds(long ms) {
        return ms < 60_000 ? ms / 1000 + "s" : ms / 60_000 + "m " + ms / 1000 % 60 + "s";
    }
}
