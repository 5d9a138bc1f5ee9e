package dev.laneway.examples.dice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.command.Command;
import dev.laneway.testkit.Callers;
import dev.laneway.testkit.CommandContract;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollTest extends CommandContract {
    @Override
    protected Command createCommand() {
        return new Roll();
    }

    @Override
    protected List<String> specialArguments() {
        return List.of("2d6", "99d999");
    }

    @ParameterizedTest
    @CsvSource({
        "'', [1-6]",
        "3D1, 1 \\+ 1 \\+ 1 = 3",
        "0d6, Write it as .*",
        "2d0, Write it as .*",
        "100d6, Write it as .*"
    })
    void theReplyFitsTheDice(String arguments, String reply) {
        assertThat(new Roll().run(Callers.user("user"), arguments)).matches(reply);
    }
}
