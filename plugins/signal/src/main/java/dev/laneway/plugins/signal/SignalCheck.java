package dev.laneway.plugins.signal;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Has signal-cli ask Signal about the account. It never subscribes, so it takes no message. */
final class SignalCheck {
    private static final long LOOK_EVERY_MS = 100;

    private SignalCheck() {}

    /** Only looks for the program, which would go online as soon as it had loaded the account. */
    static CheckResult find(SignalSettings settings) {
        try {
            return CheckResult.passed(
                    "signal-cli", "It is at " + settings.program().executable() + ".");
        } catch (IOException e) {
            return cannotRun(e);
        }
    }

    static CheckResult run(SignalSettings settings) throws InterruptedException {
        try (JsonRpcChild cli = JsonRpcChild.start("signal-cli", settings.program(), (method, parameters) -> {})) {
            return ask(cli, "account " + settings.account());
        } catch (IOException e) {
            return cannotRun(e);
        }
    }

    private static CheckResult cannotRun(IOException why) {
        return CheckResult.failed("signal-cli", "It cannot be run: " + why.getMessage() + ".", SignalSettings.INSTALL);
    }

    private static CheckResult ask(JsonRpcChild cli, String subject) throws InterruptedException {
        CompletableFuture<JsonNode> devices = cli.request("listDevices", Map.of(), SignalBot.CALL_LIMIT);
        // A running gateway holds the account's lock, for which signal-cli would wait without end.
        while (!devices.isDone()) {
            if (cli.errorTail().contains("in use by another instance")) {
                return CheckResult.passed(
                        subject,
                        "signal-cli runs, and another one holds the account, so Signal was not asked."
                                + " If that is the gateway's, `laneway status` shows its health.");
            }
            Thread.sleep(LOOK_EVERY_MS);
        }
        try {
            LineProtocol.await(devices);
            return CheckResult.passed(subject, "Signal accepts the account.");
        } catch (IOException e) {
            cli.close();
            return CheckResult.failed(
                    subject,
                    (e.getMessage() + " " + cli.errorTail()).strip(),
                    SignalBot.isUnregistered(cli)
                            ? SignalSettings.REGISTER
                            : "Check the network, and update signal-cli: a release works for about three months.");
        }
    }
}
