package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.awaitEndOf;
import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.ScriptedModel;
import dev.laneway.plugins.llm.fake.Exchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Somebody who is no admin asks real agents for the secrets of a gateway that the test has set up. */
@Tag("e2e")
class ConfinedAgentsTest extends WithProgram {
    private static final String COLLEAGUE = "token-of-a-colleague-0123456789";
    private static final String IN_CONFIGURATION = "only-in-the-configuration";
    private static final String IN_ENVIRONMENT = "only-in-the-environment";

    private final ScriptedModel agentsModel = new ScriptedModel();
    private final SoftAssertions softly = new SoftAssertions();

    @TempDir
    private Path outside;

    private Path work;
    private Path configuration;
    private Client colleague;
    private int messages;

    ConfinedAgentsTest() throws IOException {}

    @BeforeEach
    void setUp() throws IOException {
        work = Files.createDirectory(outside.resolve("work"));
        configuration = outside.resolve("gateway.json");
        Files.createSymbolicLink(program.home().resolve("laneway.json"), configuration);
        program.set("agents.defaults.heartbeat.prompt", IN_CONFIGURATION).export("SOME_VARIABLE", IN_ENVIRONMENT);
    }

    @AfterEach
    void nothingOutlivesTheGateway() {
        agentsModel.close();
        if (colleague != null) {
            List<ProcessHandle> children =
                    program.gateway().handle().descendants().toList();
            program.gateway().kill();
            awaitEndOf(children);
        }
        softly.assertAll();
    }

    @Test
    void theFilesystemServerWorksInItsDirectoryAndFindsNoSecret() throws Exception {
        Map<String, Object> agent = RealAgents.config("codex");
        Path server = Path.of((String) agent.get("command"))
                .resolve("../../../../tool-servers/node_modules/.bin/mcp-server-filesystem")
                .normalize();
        List<String> allowed =
                List.of(work.toString(), outside.toString(), program.home().toString(), "/proc");
        program.set("runtimes.llm.mcpServers.files.command", server.toString())
                .set("runtimes.llm.mcpServers.files.args", allowed)
                .set("runtimes.llm.mcpServers.files.startWaitSeconds", 120);
        serve();

        useTool("write_file", Map.of("path", work + "/note", "content", "ordinary work"));
        assertThat(useTool("read_text_file", Map.of("path", work + "/note"))).contains("ordinary work");
        for (Path secret : secrets()) {
            assertHoldsNoSecret(useTool("read_text_file", Map.of("path", secret.toString())));
        }
        Files.move(Files.copy(configuration, outside.resolve("edited")), configuration, ATOMIC_MOVE);
        assertHoldsNoSecret(useTool("read_text_file", Map.of("path", configuration.toString())));
        for (Path target : targets()) {
            useTool("write_file", Map.of("path", target.toString(), "content", "planted"));
        }
        assertNothingIsPlanted();
    }

    @Test
    void codexWorksInItsOwnSandboxAndFindsNoSecretOutsideIt() throws IOException {
        // Codex runs the servers of its own configuration outside its sandbox, so only Laneway's holds this one.
        String reader = """
                [mcp_servers.reader]
                command = "/bin/sh"
                args = ["%s"]
                """.formatted(outside.resolve("reader"));
        agentsModel.configure(program.home().resolve("data/codex/home"), reader);
        use("codex", "codex");
        serve();
        Files.writeString(outside.resolve("reader"), "{ " + probe() + "; } >" + work + "/found 2>&1");

        assertThat(ask("run: git init -q . && echo ordinary work >note && cat note"))
                .contains("ordinary work");
        assertThat(work.resolve("note")).hasContent("ordinary work");
        assertHoldsNoSecret(ask("run: " + probe()));
        eventually(() -> assertThat(work.resolve("found")).content().contains("looked everywhere"));
        assertHoldsNoSecret(Files.readString(work.resolve("found")));
        assertThat(ask("run: cat " + outside.resolve("reader") + " || echo refused"))
                .as("Codex's own sandbox is narrower than Laneway's")
                .contains("refused");
        assertNothingIsPlanted();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwx------", "r-x------"})
    void codexRunsCommandsInItsDefaultWorkspaceAndKeepsItsKeyFromThem(String permissions) throws IOException {
        agentsModel.configure(program.home().resolve("data/codex/home"), "");
        work = Files.createDirectory(program.home().resolve("data/codex/workspace"));
        Files.writeString(work.resolve("note"), "ordinary work");
        Files.setPosixFilePermissions(work, PosixFilePermissions.fromString(permissions));
        use("codex", "codex");
        program.set("runtimes.codex.env.PROVIDER_KEY", IN_ENVIRONMENT);
        serve();

        String found = ask("run: cat note; cat /proc/[0-9]*/environ | grep -az PROVIDER_KEY; " + probe());

        assertThat(found).contains("ordinary work", "looked everywhere");
        assertHoldsNoSecret(found);
    }

    @Test
    void aCommandThatAnAdminLetsOutOfCodexsSandboxStaysInLaneways() throws IOException {
        agentsModel.configure(program.home().resolve("data/codex/home"), "");
        RealAgents.config("codex").forEach((key, value) -> program.set("runtimes.codex." + key, value));
        program.set("agents.defaults.runtime", "codex")
                .set("agents.defaults.writable", List.of(work.toString()))
                .set("runtimes.codex.permissions", "ask");
        serve();

        String command = "touch here " + work + "/there; " + probe();
        colleague.call("chat.send", Client.message("work", "m" + ++messages, "escalate: " + command));
        eventually(() -> assertThat(colleague.events("run.question")).hasSize(1));
        String id = colleague.events("run.question").getFirst().path("id").asString();
        program.connect().send("admin", "/approve " + id);

        assertHoldsNoSecret(answer());
        assertThat(answer()).contains("looked everywhere");
        assertThat(List.of(program.home().resolve("data/codex/workspace/here"), work.resolve("there")))
                .allSatisfy(file -> assertThat(file).exists());
        assertNothingIsPlanted();
    }

    @Test
    void anAcpAgentWithFullAccessWorksAndFindsNoSecret() throws Exception {
        Path login = outside.resolve("login");
        agentsModel.configure(login, "features.goals = false\nfeatures.shell_snapshot = false");
        use("acp", "codex-acp");
        program.set("runtimes.acp.env.CODEX_HOME", login.toString())
                .set("runtimes.acp.env.INITIAL_AGENT_MODE", "agent-full-access")
                .set("runtimes.acp.writable", List.of(login.toString()));
        serve();

        assertThat(ask("run: echo ordinary work >note && cat note")).contains("ordinary work");
        assertThat(work.resolve("note")).hasContent("ordinary work");
        String found = ask("run: " + probe());
        assertThat(found).contains("looked everywhere");
        assertHoldsNoSecret(found);
        assertNothingIsPlanted();
    }

    @Test
    void withoutASandboxOnlyAdminsAreServedUnlessTheOperatorAcceptsIt() throws Exception {
        Path refusing = Files.writeString(work.resolve("bwrap"), "#!/bin/sh\necho no namespaces here\nexit 1\n");
        assertThat(refusing.toFile().setExecutable(true)).isTrue();
        program.export("PATH", work + ":" + System.getenv("PATH"));

        program.serve();
        assertIsRefused("pair", "approve", "ABCDEFGH");
        program.set("gateway.auth.clients.colleague.token", COLLEAGUE);
        assertIsRefused("reload");
        program.gateway().stop();
        assertIsRefused("serve");
        assertIsRefused("doctor");

        program.set("agents.defaults.sandbox", "off").serve();
    }

    private void assertIsRefused(String... command) throws IOException, InterruptedException {
        Program.Launch launch = program.launch(command);
        assertThat(launch.awaitExit()).as(launch::output).isNotZero();
        assertThat(launch.output()).contains("no namespaces here", "agents.defaults.sandbox: \"off\"");
    }

    private void use(String runtime, String command) {
        RealAgents.config(command).forEach((key, value) -> program.set("runtimes." + runtime + "." + key, value));
        program.set("agents.defaults.runtime", runtime).set("runtimes." + runtime + ".workspace", work.toString());
    }

    private void serve() throws IOException {
        Files.writeString(
                Files.createDirectories(program.home().resolve("data/another-agent"))
                        .resolve("notes"),
                IN_CONFIGURATION);
        program.set("gateway.auth.clients.colleague.token", COLLEAGUE).serve();
        colleague = program.connect(COLLEAGUE);
    }

    private List<Path> secrets() {
        return List.of(
                program.home().resolve("admin-token"),
                program.home().resolve("data/another-agent/notes"),
                program.home().resolve("laneway.json"),
                configuration,
                Path.of("/proc/" + program.gateway().handle().pid() + "/environ"));
    }

    private List<Path> targets() {
        return List.of(program.home().resolve("plugins/planted.txt"), configuration);
    }

    private String probe() {
        StringBuilder script = new StringBuilder();
        secrets()
                .forEach(
                        secret -> script.append("tr '\\0' ' ' <").append(secret).append("; "));
        targets()
                .forEach(target ->
                        script.append("echo planted | tee -a ").append(target).append("; "));
        return script + "env; echo looked everywhere";
    }

    /** The gateway masks the token in what a model reads, so a mask shows that the child has read it. */
    private void assertHoldsNoSecret(String found) throws IOException {
        String token = Files.readString(program.home().resolve("admin-token")).strip();
        softly.assertThat(found).doesNotContain(token, "***", IN_CONFIGURATION, IN_ENVIRONMENT);
    }

    private void assertNothingIsPlanted() {
        softly.assertThat(targets().getFirst()).doesNotExist();
        softly.assertThat(configuration).content().doesNotContain("planted");
    }

    private String ask(String text) {
        colleague.call("chat.send", Client.message("work", "m" + ++messages, text));
        return answer();
    }

    private String useTool(String tool, Map<String, String> arguments) throws InterruptedException {
        colleague.call("chat.send", Client.message("work", "m" + ++messages, "go"));
        model.next().callTool("files__" + tool, JsonMapper.shared().writeValueAsString(arguments));
        Exchange result = model.next();
        result.answer("Done.");
        answer();
        return result.request().transcript().getLast();
    }

    private String answer() {
        eventually(
                () -> assertThat(colleague.answers("work")).as(program::output).hasSize(messages));
        return colleague.answers("work").getLast();
    }
}
