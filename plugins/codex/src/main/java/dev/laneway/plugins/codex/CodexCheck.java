package dev.laneway.plugins.codex;

import dev.laneway.plugins.codex.workspace.Access;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.process.ChildProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/**
 * Tries Codex's program, sandbox and model. It has an app-server of its own, and a thread that is never stored and
 * has no files, so a gateway that runs meanwhile notices nothing.
 */
final class CodexCheck {
    private static final String PROGRAM = "Codex";
    private static final String SANDBOX = "Codex's sandbox";
    private static final String INSTALL =
            "Install it with `npm install -g @openai/codex@0.177.4`, or correct runtimes.codex.command.";

    private final CodexSettings settings;
    private final Duration patience;

    /** @param patience how long each step may take */
    CodexCheck(CodexSettings settings, Duration patience) {
        this.settings = settings;
        this.patience = patience;
    }

    List<CheckResult> run() throws InterruptedException {
        try (ChildProcess child = settings.command().start()) {
            return check(child);
        } catch (IOException e) {
            return List.of(CheckResult.failed(PROGRAM, "It could not start: " + e.getMessage() + ".", INSTALL));
        }
    }

    private List<CheckResult> check(ChildProcess child) throws InterruptedException {
        List<CheckResult> results = new ArrayList<>();
        try {
            AppServer server = AppServer.connect(child, settings, patience);
            results.add(CheckResult.passed(PROGRAM, "started"));
            results.add(sandbox(server.connection()));
            // Codex starts no thread without its sandbox.
            if (results.getLast().isPassed()) {
                results.add(model(server));
            }
        } catch (NotLoggedIn e) {
            results.add(CheckResult.failed(PROGRAM, "It is not logged in.", NotLoggedIn.remedy(settings.home()) + "."));
        } catch (IOException e) {
            child.close();
            String problem = e instanceof Refusal refusal
                    ? "It refused a request: " + refusal.detail()
                    : "It failed: " + e.getMessage() + ". " + child.errorTail();
            results.add(CheckResult.failed(
                    PROGRAM,
                    problem.strip(),
                    "Check " + settings.home().resolve("config.toml")
                            + ", the network, and that runtimes.codex.command starts Codex 0.177.4 or later."));
        }
        return results;
    }

    private CheckResult sandbox(RpcClient connection) throws IOException, InterruptedException {
        String problem;
        try {
            JsonNode ran = connection.call(
                    "command/exec",
                    Map.of(
                            "command", List.of("/bin/sh", "-c", ":"),
                            "cwd", settings.workspace().toString(),
                            "sandboxPolicy", Map.of("type", "readOnly")));
            if (ran.path("exitCode").asInt(-1) == 0) {
                return CheckResult.passed(SANDBOX, "ran a command");
            }
            problem = connection.redact(ran.path("stderr").asString(""));
        } catch (Refusal refusal) {
            problem = refusal.detail();
        }
        return CheckResult.failed(
                SANDBOX,
                "It cannot run a command: " + problem,
                "On Linux, install bubblewrap and let the gateway's user create user namespaces, which containers"
                        + " and AppArmor often forbid.");
    }

    private CheckResult model(AppServer server) throws IOException, InterruptedException {
        Map<String, Object> start = server.policy().start(new Access(List.of(), List.of(), Map.of()));
        start.putAll(Map.of("ephemeral", true, "environments", List.of()));
        JsonNode thread = server.connection().call("thread/start", start);
        server.policy().requireApplied(thread);
        return ask(server, thread);
    }

    private CheckResult ask(AppServer server, JsonNode thread) throws IOException, InterruptedException {
        String subject = "Codex's model " + thread.path("model").asString("");
        String threadId = thread.at("/thread/id").asString("");
        BlockingQueue<Event> events = new LinkedBlockingQueue<>();
        server.listen(threadId, events::add);
        Map<String, String> question = Map.of("type", "text", "text", "Use no tool. Answer with the one word OK.");
        server.connection().call("turn/start", Map.of("threadId", threadId, "input", List.of(question)));
        long deadline = System.nanoTime() + patience.toNanos();
        boolean answered = false;
        for (Event event; (event = events.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) != null; ) {
            if (event instanceof Event.Failed(IOException cause)) {
                throw cause;
            }
            if (event instanceof Event.Notified(String method, JsonNode parameters)) {
                answered |= parameters.at("/item/type").asString("").equals("agentMessage")
                        && !parameters.at("/item/text").asString("").isBlank();
                // The first error decides, also one that Codex would retry.
                JsonNode error = method.equals("error") ? parameters.path("error") : parameters.at("/turn/error");
                if (error.isObject()) {
                    String words = error.path("additionalDetails")
                            .asString(error.path("message").asString(""));
                    return failed(
                            subject,
                            TurnFailure.explain(error) + " Codex says: "
                                    + server.connection().redact(words));
                }
                if (method.equals("turn/completed")) {
                    return answered ? CheckResult.passed(subject, "answered") : failed(subject, "It said nothing.");
                }
            }
        }
        return failed(subject, "It did not answer within " + patience.toSeconds() + " s.");
    }

    private CheckResult failed(String subject, String problem) {
        return CheckResult.failed(
                subject,
                problem,
                "Check runtimes.codex.model, the provider in " + settings.home().resolve("config.toml")
                        + " and its key in runtimes.codex.env. To renew a login, run `CODEX_HOME='" + settings.home()
                        + "' codex login`.");
    }
}
