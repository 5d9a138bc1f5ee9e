package dev.laneway.plugins.signal;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.ChildCommand;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The checked values of {@code channels.signal}.
 *
 * @param account a plus sign and digits
 * @param pingInterval how long signal-cli may be silent before it is asked for a sign of life, and then has to give one
 */
record SignalSettings(String command, String account, Duration pingInterval) {
    static final String INSTALL = "Install signal-cli, or set channels.signal.command to its path.";
    static final String REGISTER = "Register or link the number with signal-cli, as the user who runs the gateway.";

    static SignalSettings from(Config config) {
        String typed = config.hasPath("account") ? config.getString("account") : "";
        // Without quotes, a number loses its plus sign. One that is copied from a phone has invisible marks.
        String digits = typed.replaceAll("[\\s\\p{Z}\\p{Cf}\\p{Pd}().]", "").replaceFirst("^\\+", "");
        if (!digits.matches("[1-9]\\d{6,14}")) {
            throw new SetupException(
                    "Set channels.signal.account to the number that signal-cli has registered or linked,"
                            + " with its country code, such as \"+15555550100\".");
        }
        return new SignalSettings(config.getString("command").strip(), "+" + digits, Duration.ofMinutes(1));
    }

    /** In manual mode signal-cli takes no message from the server until it is told to. */
    ChildCommand program() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        // With these it finds the same Java and the same accounts as in the operator's shell.
        variables.keySet().retainAll(Set.of("JAVA_HOME", "XDG_DATA_HOME"));
        return ChildCommand.of(command, List.of("-a", account, "jsonRpc", "--receive-mode=manual"))
                .withEnvironment(variables);
    }
}
