package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.multibindings.Multibinder;
import dev.laneway.core.Answer;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Mode;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What is meant for one runtime, conversation, reply or firing reaches no other. */
class IsolationTest extends Scenario {
    @Test
    void aSteerThatNamesAnotherRuntimeWaitsForATurnOnIt() {
        with(builder -> builder.runtime("second", turn -> RunResult.answer("second: " + turn.prompt())));
        start("{ agents: { defaults: { runtime: 'held' } } }");
        laneway.send("s", "a");
        CompletableFuture<Answer> steer =
                laneway.ask(Submission.to("s", "b").runtime("second").build());
        assertThat(run().absorb()).isEmpty();
        drain();
        assertThat(steer.join().text()).isEqualTo("second: b");
    }

    @Test
    void aNewConversationRemovesWhatRuntimesKeptOfTheOldOne() {
        start();
        send("a");
        String space = spaceOf(run());
        run().act(turn -> turn.state().append("private"));
        run().answer();
        assertThat(store.contents.logSize(space)).isOne();
        send("/new");
        assertThat(store.contents.logSize(space)).isZero();
    }

    @Test
    void alsoWhatARunStoresWhileItIsBeingStopped() {
        agent.deaf = true;
        start();
        send("a");
        String space = spaceOf(run());
        run().act(turn -> {
            turn.state().append("private");
            turn.state().commit();
        });
        send("/new");
        run().act(turn -> turn.state().put("late", "private"));
        run().answer();
        assertThat(store.contents.logSize(space)).isZero();
        assertThat(store.contents.value(space, "late")).isEmpty();
    }

    @Test
    void aReplyThatWasSetAsideKeepsItsNumberWhenItsTaskIsForgotten() {
        start("{ cron: { jobs: [{ id: 'j', every: '30d', prompt: 'p', deliverTo: 'chat:user' }] } }");
        laneway.cron().run("j");
        channel.nextSends(new SendResult.Refused("blocked"));
        run().answer();
        crash(Duration.ofDays(8));
        assertThat(laneway.tasks().list(10)).isEmpty();
        crash();
        for (String text : List.of("a", "b", "c")) {
            channel.nextSends(new SendResult.Refused("blocked"));
            send(text);
            run().end(RunResult.answer("re: " + text));
        }
        assertThat(laneway.outbox().list(10))
                .extracting(item -> item.text())
                .containsExactly("re: c", "re: b", "re: a", "re: p");
    }

    @Test
    void aFiringThatThrowsFailsAndItsJobFiresAgain() {
        AtomicBoolean broken = new AtomicBoolean();
        SettingsLayer layer = new SettingsLayer() {
            @Override
            public Optional<Resolved<Mode>> mode(Occasion occasion) {
                if (broken.get()) {
                    throw new IllegalStateException("the layer is broken");
                }
                return Optional.empty();
            }

            @Override
            public Optional<Resolved<Integer>> cap(Occasion occasion) {
                return mode(occasion).flatMap(mode -> Optional.empty());
            }
        };
        with(builder -> builder.override(binder -> Multibinder.newSetBinder(binder, SettingsLayer.class)
                .addBinding()
                .toInstance(layer)));
        start("{ cron: { jobs: [{ id: 'j', every: '1m', prompt: 'p' }] } }");
        broken.set(true);
        pass(Duration.ofMinutes(1));
        assertThat(turns()).isEmpty();
        broken.set(false);
        pass(Duration.ofMinutes(1));
        assertThat(turns()).containsExactly("p");
        assertThat(laneway.tasks().list(10))
                .extracting(task -> task.state().id())
                .containsExactly("running", "failed");
    }

    private static String spaceOf(HeldRun run) {
        return Keys.conversationSpace(run.turn.conversationId(), "held");
    }
}
