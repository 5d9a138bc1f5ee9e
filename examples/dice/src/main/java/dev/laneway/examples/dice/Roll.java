package dev.laneway.examples.dice;

import static java.util.stream.Collectors.joining;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.command.Command;
import jakarta.inject.Named;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code /roll 2d6} throws two dice of six sides. */
@Named("roll")
public final class Roll implements Command {
    private static final Pattern DICE = Pattern.compile("([1-9][0-9]?)[dD]([1-9][0-9]{0,2})");

    @Override
    public String help() {
        return "Roll dice, such as 2d6";
    }

    @Override
    public boolean takesArguments() {
        return true;
    }

    @Override
    public boolean isForAdmins() {
        return false;
    }

    @Override
    public String run(Caller caller, String arguments) {
        Matcher dice = DICE.matcher(arguments.isEmpty() ? "1d6" : arguments);
        if (!dice.matches()) {
            return "Write it as `/roll 2d6`, for up to 99 dice of up to 999 sides.";
        }
        int count = Integer.parseInt(dice.group(1));
        int sides = Integer.parseInt(dice.group(2));
        int[] rolls = ThreadLocalRandom.current().ints(count, 1, sides + 1).toArray();
        String each = Arrays.stream(rolls).mapToObj(String::valueOf).collect(joining(" + "));
        return count == 1 ? each : each + " = " + Arrays.stream(rolls).sum();
    }
}
