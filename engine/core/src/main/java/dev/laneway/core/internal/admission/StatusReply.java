package dev.laneway.core.internal.admission;

import dev.laneway.core.internal.command.CommandReplies;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Wait;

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
        if (session.open().isEmpty()) {
            return "Idle.";
        }
        return "Waiting for " + session.waitsFor().map(StatusReply::awaited).orElse("its run") + ".";
    }

    /** Anybody may read this, so it leaves the provider's own words out. */
    private static String awaited(Wait wait) {
        return switch (wait.cause()) {
            case RUN -> "its run";
            case STOPPING_RUN -> "a stopped run to end";
            case QUIET_WINDOW -> "the quiet window to end";
            case LANE -> "a slot in the lane " + wait.name();
            case OUTAGE -> "the agent's provider, which is out of service";
            case MISSING_RUNTIME -> "the runtime " + wait.name() + ", which is not installed";
        };
    }

    private static String seconds(long ms) {
        return ms < 60_000 ? ms / 1000 + "s" : ms / 60_000 + "m " + ms / 1000 % 60 + "s";
    }
}
