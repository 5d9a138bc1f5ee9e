package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.time.Timekeeper;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** An admin who looks at a busy session, and then, at once or some moves later, cancels or stops what they saw. */
final class Onlooker {
    private final Dice dice;
    private final Trace trace;
    private final Timekeeper time;
    private SessionView shown;

    Onlooker(Dice dice, Trace trace, Timekeeper time) {
        this.dice = dice;
        this.trace = trace;
        this.time = time;
    }

    /** @param undisturbed whether no fault has come during this move, which could change a session under it */
    void move(Laneway laneway, BooleanSupplier undisturbed) {
        boolean isFresh = shown == null;
        if (isFresh) {
            List<SessionView> busy = laneway.busySessions("", Integer.MAX_VALUE).stream()
                    .filter(session -> !session.open().isEmpty())
                    .toList();
            shown = busy.isEmpty() ? null : dice.pick(busy);
        }
        if (shown != null && (!isFresh || dice.oneIn(3))) {
            SessionView session = shown;
            shown = null;
            if (dice.oneIn(2)) {
                cancel(laneway, dice.pick(session.open()), undisturbed);
            } else {
                boolean stopped = stop(laneway, session);
                assertThat(stopped || !isFresh || !undisturbed.getAsBoolean())
                        .as("a fresh look shows no change")
                        .isTrue();
            }
        }
    }

    private void cancel(Laneway laneway, MessageStatus seen, BooleanSupplier undisturbed) {
        long number = seen.message().number();
        Optional<MessageState> actual = laneway.session(seen.message().session()).stream()
                .flatMap(session -> session.open().stream())
                .filter(status -> status.message().number() == number)
                .map(MessageStatus::state)
                .findAny();
        trace.add(time.now(), () -> "== #%d is cancelled if it is still %s".formatted(number, seen.state()));
        Optional<Cancellation.Verdict> verdict = laneway.cancel(number, Requester.ADMIN, seen.state());
        if (undisturbed.getAsBoolean()) {
            assertThat(verdict.isEmpty())
                    .as("a cancel is refused if, and only if, the state has changed: %s, %s", actual, verdict)
                    .isEqualTo(actual.isPresent() && actual.get() != seen.state());
        }
    }

    private boolean stop(Laneway laneway, SessionView session) {
        Seen seen = new Seen(
                session.run().map(run -> run.id().leadId()).orElse(null),
                session.open().stream()
                        .mapToLong(status -> status.message().number())
                        .max()
                        .orElseThrow());
        trace.add(time.now(), () -> "== %s is stopped if it is still as %s".formatted(session.key(), seen));
        Optional<Stopped> stopped = laneway.stop(session.key(), Requester.ADMIN, seen);
        stopped.ifPresent(done -> SessionChecker.checkGuardedStop(seen, done.cancelled()));
        return stopped.isPresent();
    }
}
