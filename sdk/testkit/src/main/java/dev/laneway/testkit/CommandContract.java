package dev.laneway.testkit;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.command.Command;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Tests a chat command against the rules of {@link Command}. Extend it and implement {@link #createCommand()}. */
public abstract class CommandContract extends Contract {
    protected abstract Command createCommand() throws Exception;

    /** Arguments that the command understands. The suite tries them as well as its own. */
    protected List<String> specialArguments() {
        return List.of();
    }

    /** Arguments with which it waits until it is interrupted, because your fake of a service never answers. */
    protected Optional<String> endlessArguments() {
        return Optional.empty();
    }

    @Test
    protected final void command1_theHelpIsOneShortLine() {
        Rule.COMMAND_1.verify(() -> {
            String help = createCommand().help();
            require(
                    !help.isBlank() && help.length() <= 100 && help.split("\\R", -1).length == 1,
                    "help() is " + describe(help));
        });
    }

    @Test
    protected final void command2_anyArgumentsGetAReply() {
        Rule.COMMAND_2.verify(() -> {
            Command command = createCommand();
            Caller least = command.isForAdmins() ? Callers.admin("user") : Callers.user("user");
            Duration limit = Collections.min(List.of(Command.TIME_LIMIT, patience()));
            for (String arguments : Stream.concat(specialArguments().stream(), Samples.awkwardTexts().stream())
                    .toList()) {
                for (Caller caller : List.of(least, Callers.inGroup(Callers.admin("lead"), "team"))) {
                    requireReply(arguments, call("run()", limit, () -> command.run(caller, arguments)));
                }
            }
        });
    }

    @Test
    protected final void command3_manyPeopleUseItAtTheSameTime() {
        Rule.COMMAND_3.verify(() -> {
            Command command = createCommand();
            for (String arguments :
                    Stream.concat(specialArguments().stream(), Stream.of("")).toList()) {
                BlockingCall.forManyPeople(this, endless(command), id -> command.run(Callers.admin(id), arguments))
                        .values()
                        .forEach(reply -> requireReply(arguments, reply));
            }
        });
    }

    @Test
    protected final void command4_anInterruptEndsIt() {
        Rule.COMMAND_4.verify(() -> {
            Command command = createCommand();
            BlockingCall.requireInterruptible(this, () -> command.run(Callers.admin("user"), ""), endless(command));
        });
    }

    private Optional<Callable<?>> endless(Command command) {
        return endlessArguments().map(arguments -> () -> command.run(Callers.admin("user"), arguments));
    }

    private static void requireReply(String arguments, @Nullable String reply) {
        require(reply != null && !reply.isBlank(), "the arguments " + describe(arguments) + " got no reply");
    }
}
