package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Via;
import dev.laneway.core.session.SessionView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a message stands, in words for a person.
 *
 * @param note a sentence that says why, where the label leaves that open
 */
record Standing(String label, @Nullable String note) {
    private static final Standing AWAITS_STEP = new Standing("waits for the run's next step", null);

    /** @param view the session, if the message is open in it */
    static Standing of(MessageStatus status, @Nullable SessionView view, boolean toAdmin) {
        Reason why = status.entry().why(toAdmin);
        return switch (status.state()) {
            case WAITING -> {
                if (view != null && joinsLiveRun(status.entry(), view)) {
                    yield AWAITS_STEP;
                }
                String place = status.position() == 0 ? "" : " · " + status.position();
                yield new Standing(
                        status.entry().via() == Via.SUMMARY ? "in summary" : "waiting" + place, sentence(why));
            }
            case STEERING -> AWAITS_STEP;
            case RUNNING -> {
                if (status.progress().hasAnswer()) {
                    yield new Standing("answered", null);
                }
                yield new Standing(
                        status.entry().via() == Via.STEER ? "steered" : "running",
                        view != null && view.run().isEmpty() ? "A restart cut its run, which waits to go on." : null);
            }
            case ANSWERED -> new Standing("answered", why.equals(Reason.NO_ANSWER) ? sentence(why) : null);
            case SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED, FAILED ->
                new Standing(status.state().id(), sentence(why));
        };
    }

    /** A steer goes only to a run of its own chat and runtime, and never past an earlier steer that missed its run. */
    static boolean joinsLiveRun(Entry entry, SessionView view) {
        Message steer = entry.message();
        Message lead = view.run().map(SessionView.ActiveRun::lead).orElse(null);
        return lead != null
                && steer.mode() == Mode.STEER
                && entry.via() == Via.TURN
                && !lead.origin().isHeartbeat()
                && lead.route().equals(steer.route())
                && Objects.equals(lead.handling().runtime(), steer.handling().runtime())
                && view.open().stream()
                        .noneMatch(other -> other.entry().via() == Via.FALLBACK
                                && other.state() == MessageState.WAITING
                                && other.entry().number() < entry.number()
                                && other.entry().route().equals(steer.route()));
    }

    private static @Nullable String sentence(Reason why) {
        String words = why.sentence().strip();
        if (words.isEmpty()) {
            return null;
        }
        return Character.toUpperCase(words.charAt(0)) + words.substring(1) + (words.endsWith(".") ? "" : ".");
    }
}
