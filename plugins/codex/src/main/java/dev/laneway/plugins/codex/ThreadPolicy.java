package dev.laneway.plugins.codex;

import dev.laneway.plugins.codex.workspace.Access;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a thread may do. It is sent with every start and resume, where it outranks the home's {@code config.toml}, so
 * that file stays the operator's own. Codex's plain sandbox modes can read the whole disk; only a permission profile
 * confines reading.
 */
final class ThreadPolicy {
    private static final String PROFILE = "laneway";

    private static final Map<String, Object> FIXED = Map.of(
            "shell_environment_policy.inherit", "core",
            // A snapshot writes the environment to disk.
            "features.shell_snapshot", false,
            // Goals and sub-agents start turns that no lane accounts for.
            "features.goals", false,
            "agents.enabled", false,
            "features.multi_agent_v2", false,
            // The model must not change these settings.
            "features.config_tools", false,
            // An unreachable model must fail the turn, so that the sender hears of it.
            "features.unbounded_connection_retries", false);

    private final CodexSettings settings;
    private final List<Path> installation;

    ThreadPolicy(CodexSettings settings, ProcessHandle server) {
        this.settings = settings;
        installation = installation(server).toList();
    }

    /** The caller may add to the result. */
    Map<String, Object> start(Access access) {
        Map<String, Object> config = new HashMap<>(FIXED);
        config.put("permissions." + PROFILE, Map.of("filesystem", fileSystem(access)));
        access.environment().forEach((name, value) -> config.put("shell_environment_policy.set." + name, value));
        Feature.flags(settings.features()).forEach((flag, isOn) -> config.put("features." + flag, isOn));
        // Unless told, Codex writes into config.toml that it trusts the workspace. Trust lets it use a .codex
        // directory there, so if that holds anything the choice is left to Codex and the operator.
        if (entries(settings.workspace().resolve(".codex")).findAny().isEmpty()) {
            config.put("projects", Map.of(settings.workspace().toString(), Map.of("trust_level", "trusted")));
        }

        Map<String, Object> parameters = new HashMap<>();
        parameters.put("cwd", settings.workspace().toString());
        parameters.put("approvalPolicy", settings.approvals().policy());
        // Otherwise Codex may let a model decide.
        parameters.put("approvalsReviewer", "user");
        parameters.put("permissions", PROFILE);
        parameters.put("config", config);
        settings.model().ifPresent(model -> parameters.put("model", model));
        return parameters;
    }

    Map<String, Object> resume(String threadId, Access access) {
        Map<String, Object> resume = start(access);
        resume.put("threadId", threadId);
        resume.put("excludeTurns", true);
        return resume;
    }

    /** A part of the workspace that the operator has named as readable stays read-only, {@code .git} included. */
    private Map<String, String> fileSystem(Access access) {
        Map<String, String> rules = new HashMap<>(Map.of(":minimal", "read"));
        Stream.of(installation, settings.readable(), access.readOnly())
                .flatMap(List::stream)
                .forEach(path -> rules.put(path.toString(), "read"));
        boolean leavesWayOpen =
                access.readOnly().contains(settings.workspace()) || settings.approvals() != ApprovalMode.REJECT;
        settings.hidden().stream()
                .flatMap(path ->
                        leavesWayOpen ? allButTheWorkspace(path).filter(ThreadPolicy::isThere) : Stream.of(path))
                .forEach(path -> rules.put(path.toString(), "deny"));
        access.writable().stream()
                .filter(path -> path.equals(settings.workspace())
                        || !settings.readable().contains(path))
                .forEach(path -> rules.put(path.toString(), "write"));
        return rules;
    }

    /**
     * Inside a denied directory, Codex can open a path for writing but not for reading alone. For a command that was
     * approved it opens none, and runs the command in the user's home instead.
     */
    private Stream<Path> allButTheWorkspace(Path hidden) {
        if (hidden.equals(settings.workspace()) || Files.isSymbolicLink(hidden)) {
            return Stream.of();
        }
        return settings.workspace().startsWith(hidden)
                ? entries(hidden).flatMap(this::allButTheWorkspace)
                : Stream.of(hidden);
    }

    /** Codex fails to deny a path that Laneway's own sandbox has taken away already. */
    private static boolean isThere(Path path) {
        Sandbox sandbox = Sandbox.current();
        return !(sandbox.confines() && sandbox.hides(path));
    }

    private static Stream<Path> entries(Path directory) {
        return Stream.ofNullable(directory.toFile().list()).flatMap(Stream::of).map(directory::resolve);
    }

    /** Codex ignores in silence what it does not know or cannot change, so its answer has to be read. */
    void requireApplied(JsonNode opened) throws IOException {
        boolean mayAsk = settings.approvals() != ApprovalMode.REJECT;
        if (!opened.at("/activePermissionProfile/id").asString("").equals(PROFILE)
                || !opened.path("approvalPolicy")
                        .asString("")
                        .equals(settings.approvals().policy())
                || (mayAsk && !opened.path("approvalsReviewer").asString("").equals("user"))) {
            throw new IOException("it did not apply Laneway's sandbox, so nothing was run; it may need an update");
        }
    }

    /**
     * Codex runs its own binary inside the sandbox, and brings tools in its package. The configured command may be any
     * launcher, so the running processes tell where those are.
     */
    private static Stream<Path> installation(ProcessHandle server) {
        return Stream.concat(Stream.of(server), server.descendants())
                .flatMap(process -> process.info().command().stream())
                .map(Path::of)
                .filter(program -> String.valueOf(program.getFileName()).startsWith("codex"))
                .map(program -> {
                    Path root = program.resolveSibling("..").normalize();
                    return Files.exists(root.resolve("codex-package.json")) ? root : program;
                });
    }
}
