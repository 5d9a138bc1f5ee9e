package dev.laneway.plugins.imessage;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.sdk.check.CheckResult;
import java.io.IOException;

/** Asks imsg whether it can read the messages. Only a send would show whether it may send. */
final class ImessageCheck {
    private static final String SUBJECT = "imsg";

    private ImessageCheck() {}

    static CheckResult run(ImessageSettings settings) throws InterruptedException {
        try (JsonRpcChild child = Imsg.start(settings)) {
            return CheckResult.passed(
                    SUBJECT,
                    "It can read the messages. Sending was not tried."
                            + (Imsg.requireReady(child) ? " The bridge runs, so typing and quotes are shown." : ""));
        } catch (Imsg.NotReady e) {
            return CheckResult.failed(SUBJECT, e.problem, e.remedy);
        } catch (IOException e) {
            return CheckResult.failed(
                    SUBJECT,
                    String.valueOf(e.getMessage()),
                    "Run `imsg chats` as the gateway's user, and see what it says.");
        }
    }
}
