package dev.laneway.testkit;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests a listener against the rules of {@link Listener}. Extend it and implement {@link #createListener()}. */
public abstract class ListenerContract extends Contract {
    /** A new listener. The suite closes it. */
    protected abstract Listener createListener() throws Exception;

    @Test
    protected final void listen1_itTakesAnyEvent() {
        verify(Rule.LISTEN_1, listener -> {
            tell(listener, Events.answeredTurn(Callers.user("member")));
            tell(listener, List.of(Events.unknown()));
            tell(listener, Events.failedTurn(Callers.inGroup(Callers.admin("lead"), "team")));
            tell(listener, Events.channelChanges());
        });
    }

    @Test
    protected final void listen2_itTakesAnEndOrABeginningAlone() {
        verify(Rule.LISTEN_2, listener -> {
            Caller member = Callers.user("member");
            int length = Events.answeredTurn(member).size();
            for (int cut = 1; cut < length; cut++) {
                long lost = cut;
                run("onLost()", patience(), () -> listener.onLost(lost));
                tell(listener, Events.answeredTurn(member).subList(cut, length));
                tell(listener, Events.answeredTurn(member).subList(0, cut));

                List<Event> resumed = Events.answeredTurn(Callers.user("lead"));
                tell(listener, resumed.subList(0, cut));
                tell(listener, resumed);
            }
        });
    }

    @Test
    protected final void listen3_closeMayBeCalledTwiceAndBeforeAnyEvent() {
        verify(Rule.LISTEN_3, listener -> end("close()", listener));
        verify(Rule.LISTEN_3, listener -> {
            tell(listener, Events.answeredTurn(Callers.user("member")));
            end("close()", listener);
        });
    }

    private void verify(Rule rule, Check check) {
        rule.verify(() -> {
            Listener listener = createListener();
            try (AutoCloseable closing = () -> end("close()", listener)) {
                check.on(listener);
            }
        });
    }

    private void tell(Listener listener, List<Event> events) {
        for (Event event : events) {
            try {
                run("onEvent()", patience(), () -> listener.onEvent(event));
            } catch (Exception thrown) {
                throw new AssertionError(event + " made it throw " + thrown, thrown);
            }
        }
    }

    @FunctionalInterface
    private interface Check {
        void on(Listener listener) throws Exception;
    }
}
