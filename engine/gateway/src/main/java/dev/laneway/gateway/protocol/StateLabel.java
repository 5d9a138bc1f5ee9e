package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Via;
import dev.laneway.core.session.SessionView;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a message stands, in words for a person.
 *
 * @param note a sentence that says why, where the label leaves that open
 */
record StateLabel(String label, @Nullable String note) {
    private static final StateLabel AWAITS_STEP = new StateLabel("waits for the run's next step", null);

    /** @param steers what {@link #steersForLiveRun} found in the view */
    static StateLabel of(MessageStatus status, @Nullable SessionView view, Set<Long> steers, boolean toAdmin) {
        Reason why = status.entry().why(toAdmin);
        return switch (status.state()) {
            case WAITING -> {
                if (steers.contains(status.entry().number())) {
                    yield AWAITS_STEP;
                }
                String place = status.position() == 0 ? "" : " · " + status.position();
                yield new StateLabel(
                        status.entry().via() == Via.SUMMARY ? "in summary" : "waiting" + place, sentence(why));
            }
            case STEERING -> AWAITS_STEP;
            case RUNNING -> {
                if (status.progress().hasAnswer()) {
                    yield new StateLabel("answered", null);
                }
                yield new StateLabel(
                        status.entry().via() == Via.STEER ? "steered" : "running",
                        view != null && view.run().isEmpty() ? "A restart cut its run, which waits to go on." : null);
            }
            case ANSWERED -> new StateLabel("answered", why.equals(Reason.NO_ANSWER) ? sentence(why) : null);
            case SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED, FAILED ->
                new StateLabel(status.state().id(), sentence(why));
        };
    }

    /**
     * The numbers of the messages that the live run would be given if it asked now. A steer goes only to a run of its own
     * chat and runtime, and never past an earlier one that cannot go.
     */
    static Set<Long> steersForLiveRun(@Nullable SessionView view) {
        SessionView.ActiveRun run = view == null ? null : view.run().orElse(null);
        if (view == null
                || run == null
                || !run.takesSteers()
                || run.lead().origin().isHeartbeat()) {
            return Set.of();
        }
        return view.waiting().stream()
                .map(MessageStatus::entry)
                .filter(entry -> entry.message().mode() == Mode.STEER
                        && entry.via() != Via.SUMMARY
                        && entry.route().equals(run.lead().route()))
                .takeWhile(entry -> entry.via() != Via.FALLBACK
                        && Objects.equals(
                                entry.message().handling().runtime(),
                                run.lead().handling().runtime()))
                .map(Entry::number)
                .collect(Collectors.toSet());
    }

    private static @Nullable String sentence(Reason why) {
        String words = why.sentence().strip();
        if (words.isEmpty()) {
            return null;
        }
        return Character.toUpperCase(words.charAt(0)) + words.substring(1) + (words.endsWith(".") ? "" : ".");
    }
}
