package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.command.Command;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The chat commands that plugins add. */
class PluginCommandsTest extends Scenario {
    private final Semaphore gate = new Semaphore(0);
    private final AtomicInteger calls = new AtomicInteger();

    private record Scripted(boolean isForAdmins, boolean takesArguments, Body body) implements Command {
        @Override
        public String help() {
            return "Does a thing";
        }

        @Override
        public String run(Caller caller, String arguments) throws Exception {
            return body.run(caller, arguments);
        }
    }

    private interface Body {
        String run(Caller caller, String arguments) throws Exception;
    }

    @BeforeEach
    void addCommands() {
        with(builder -> builder.command(
                        "whoami",
                        new Scripted(
                                false,
                                true,
                                (caller, text) -> caller.sender().id() + " " + caller.attributes() + " <" + text + ">"))
                .command("deploy", new Scripted(true, false, (caller, text) -> "deployed " + calls.incrementAndGet()))
                .command(
                        "broken",
                        new Scripted(false, true, (caller, text) -> text.isEmpty() ? " " : "" + Integer.parseInt(text)))
                .command("slow", new Scripted(false, false, (caller, text) -> {
                    calls.incrementAndGet();
                    gate.acquire();
                    return "at last";
                })));
    }

    @Test
    void oneIsAnsweredDuringARunAndListedWithTheEngines() {
        start();
        send("work");
        receive(direct("user", "/WhoAmI@bot  a b \n").attribute("plan", "gold"));
        assertThat(replies()).containsExactly("user {plan=gold} <a b>");
        assertThat(command("/help")).contains("- `/deploy` (admins): Does a thing", "- `/whoami`: Does a thing");
        assertThat(channel.context.commands())
                .startsWith(CommandParser.COMMANDS.getFirst())
                .endsWith(new ChatCommand("whoami", "Does a thing", true));
        assertThat(turns()).containsExactly("work");
    }

    @Test
    void itRunsOnlyForThoseAndWithTheArgumentsThatItAllows() {
        start();
        send("/deploy");
        sendAs("admin", "/deploy now");
        receive(direct("admin", "/deploy").forwardedFrom("Ana"));
        sendAs("admin", "/deploy");
        assertThat(replies())
                .containsExactly(
                        "Only an admin may use /deploy.", "/deploy takes no text, so nothing was done.", "deployed 1");
    }

    @Test
    void aFailuresCauseGoesOnlyToTheLog() {
        start();
        assertThat(List.of(command("/broken x"), command("/broken")))
                .containsOnly("Sorry, /broken failed. Laneway's log has the cause.");
        assertThat(log.containing("/broken"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("For input string"),
                        line -> assertThat(line).contains("COMMAND-2"));
    }

    @Test
    void aSlowOneHoldsUpNothingAndIsCutOff() {
        start();
        CompletableFuture<Admitted> slow =
                laneway.submit(Submission.to("s", "/slow").build());
        laneway.send("s", "hello");
        assertThat(turns()).containsExactly("hello");
        assertThat(slow).isNotDone();
        pass(Command.TIME_LIMIT);
        assertThat(events(EngineEvent.Replied.class))
                .singleElement()
                .matches(it -> it.utterance().text().contains("/slow failed"));
        assertThat(gate.hasQueuedThreads()).isFalse();
    }

    @Test
    void itRunsOnceForAnIdEvenIfTheRepeatComesMeanwhileOrAfterACrash() {
        start();
        Submission slow = Submission.to("s", "/slow").id("1").build();
        var unused = laneway.submit(slow);
        CompletableFuture<Admitted> repeat = laneway.submit(slow);
        gate.release(3);
        assertThat(repeat.join()).isInstanceOf(Admitted.Duplicate.class);
        crash();
        assertThat(laneway.ask(slow).join().text()).isEqualTo("at last");
        assertThat(calls).hasValue(1);
    }

    @Test
    void aProgramsOwnCommandWithAnEnginesNameStopsTheStart() {
        with(builder -> builder.command("stop", new Scripted(false, false, (caller, text) -> "no")));
        assertThatThrownBy(this::start)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("/stop is one of the engine's commands");
    }

    @Test
    void answersToQuestionsAreTakenWhenTheQueueIsFull() {
        limitBacklog(1, 100, 100);
        start();
        send("work");
        assertThat(receive(direct("user", "more"))).isInstanceOf(Admission.TryLater.class);
        assertThat(List.of(command("/approve"), command("/deny "), command("/choose 2")))
                .containsOnly("No question is waiting here.");
        assertThat(List.of(command("/approve abc234"), command("/choose 234567 2")))
                .allMatch(reply -> reply.startsWith("No open question has that id"));
        assertThat(List.of(
                        command("/approve it all"),
                        command("/choose"),
                        command("/choose abc234"),
                        command("/choose 99999999999")))
                .allMatch(reply -> reply.startsWith("Nothing changed."));
    }
}
