package dev.laneway.core.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.WorkspaceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A runtime that knows nothing of sandboxes starts shells, under the real bubblewrap. */
@Tag("e2e")
class SandboxTest {
    private static final String SECRET = "not for agents";

    @TempDir
    Path machine;

    private Path home;
    private Path own;
    private Path work;
    private Path configuration;

    @BeforeEach
    void makeFiles() throws IOException {
        home = Files.createDirectory(machine.resolve("home"));
        own = home.resolve("data/app");
        work = Files.createDirectory(machine.resolve("work"));
        configuration = write("etc/gateway.json5", "{ /* " + SECRET + " */ }");
        write("home/token", SECRET);
        write("home/data/other/notes", SECRET);
    }

    @Test
    void aChildWritesToItsOwnPlacesAndToNoOther() throws Exception {
        String script = "for place in %s %s /tmp %s %s %s/data; do touch $place/made 2>/dev/null && echo $place; done"
                .formatted(own, work, machine, home, home);

        assertThat(inTurn(() -> output(shell(script).in(work))).lines())
                .containsExactly(own.toString(), work.toString(), "/tmp");
        assertThat(own.resolve("made")).exists();
        assertThat(work.resolve("made")).exists();
    }

    @Test
    void aChildFindsNoSecretAndNoProcessOfTheGateway() throws Exception {
        Path included = write("etc/more.conf", "# " + SECRET + "\nagents.defaults.hidden = [\"" + machine + "/keys\"]");
        Path key = write("secrets/prompt", SECRET);
        write("keys/private", SECRET);
        write("etc/gateway.conf~", SECRET);
        write("etc/neighbour", "for agents");
        configuration = write(
                "etc/gateway.conf",
                "include \"%s\"\nagents.defaults.heartbeat.prompt = \"${file:%s}\"".formatted(included, key));
        Files.delete(machine.resolve("etc/gateway.json5"));
        String script = "grep -rl 'for agents' %s; test -e /proc/%d || echo alone"
                .formatted(machine, ProcessHandle.current().pid());

        assertThat(inTurn(() -> output(shell(script))).lines()).containsExactly(machine + "/etc/neighbour", "alone");
    }

    @Test
    void aConfigurationThatAnEditorReplacesStaysHidden() throws Exception {
        String found = inTurn(() -> {
            try (ChildProcess child = shell("echo; read go; cat " + configuration + "; echo done")
                    .reading(List.of(machine))
                    .start()) {
                assertThat(child.output().read()).isEqualTo('\n');
                Files.move(write("etc/draft", SECRET), configuration, StandardCopyOption.ATOMIC_MOVE);
                child.sendLine("go");
                return new String(child.output().readAllBytes(), UTF_8);
            }
        });

        assertThat(found).isEqualTo("done\n");
    }

    @Test
    void whatTheGatewayLoadsIsNotGrantedAndNeitherIsWhatHoldsIt() throws Exception {
        Path plugins = Files.createDirectories(machine.resolve("installation/plugins/more"))
                .getParent();
        Path links = Files.createDirectory(machine.resolve("links"));
        configuration = Files.createSymbolicLink(links.resolve("gateway.json5"), configuration);
        List<Path> wanted = List.of(machine, home, plugins.getParent(), plugins, plugins.resolve("more"), links, work);
        StringBuilder script = new StringBuilder();
        wanted.forEach(place -> script.append("touch %s/made 2>/dev/null && echo %<s;".formatted(place)));

        String written = inTurn(
                engine().pluginDirectory(plugins),
                () -> output(shell(script.toString()).writing(wanted)));

        assertThat(written.lines()).containsExactly(work.toString());
    }

    @Test
    void aChildCannotWidenTheNextOnesSandboxWithALink() throws Exception {
        Path deep = Files.createDirectories(own.resolve("a/workspace"));
        Path planted = Files.createSymbolicLink(own.resolve("planted"), work);
        String script = "mv %s/a %<s/b || echo pinned; touch %s/made || echo refused".formatted(own, work);

        assertThat(inTurn(() -> output(shell(script).writing(List.of(deep, planted))))
                        .lines())
                .containsExactly("pinned", "refused");
    }

    @Test
    void aThreadOfTheCommonPoolGetsTheStrictestSandbox() throws Exception {
        String script = "cat %s/token; ls %s || echo hidden".formatted(home, own);
        Files.createDirectories(own);

        String found = inTurn(() -> {
            FutureTask<String> task = new FutureTask<>(() -> output(shell(script)));
            ForkJoinPool.commonPool().execute(task);
            return task.get();
        });

        assertThat(found).isEqualTo("hidden\n");
    }

    @Test
    void aChannelsChildIsNotConfined() throws Exception {
        FutureTask<String> task = new FutureTask<>(() -> output(shell("cat " + home + "/token")));
        ChannelAdapter channel = new ChannelAdapter() {
            @Override
            public void start(ChannelContext context) {
                task.run();
            }

            @Override
            public SendResult send(OutboundMessage message) {
                throw new AssertionError("Nobody writes to this channel");
            }

            @Override
            public void stop() {}
        };

        assertThat(inTurn(engine().channel("chat", channel), task::get)).isEqualTo(SECRET);
    }

    @Test
    void aProgramInTheHomeIsRefusedWithTheReason() throws Exception {
        Path program = write("home/server", "#!/bin/sh\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();

        assertThatThrownBy(() -> inTurn(() -> output(ChildCommand.of(program.toString(), List.of()))))
                .hasMessageContaining("install it outside Laneway's home");
    }

    @Test
    void withTheSandboxOffAChildReadsTheHomeButNoWorkspaceLetsItBeSent() throws Exception {
        Files.writeString(configuration, "{ agents: { defaults: { sandbox: 'off' } } }");
        write("home/data/app/report", "mine");
        Path swapped = Files.createSymbolicLink(own.resolve("workspace"), home);

        assertThat(inTurn(() -> output(shell("cat " + home + "/token")))).isEqualTo(SECRET);
        assertThat(send(machine, "home/data/app/report")).isEqualTo("mine");
        for (String secret : List.of("home/token", "home/data/other/notes", "etc/gateway.json5", "home/absent")) {
            assertThatThrownBy(() -> send(machine, secret)).hasMessageContaining("hidden from agents");
        }
        assertThatThrownBy(() -> send(swapped, "token")).hasMessageContaining("hidden from agents");
    }

    private String send(Path workspace, String path) throws Exception {
        return inTurn(() -> new String(WorkspaceFiles.of(workspace).read(path).bytes(), UTF_8));
    }

    private LanewayBuilder engine() {
        return Laneway.builder()
                .configFile(configuration)
                .hideFromAgents(home)
                .pluginDataDirectory(home.resolve("data"));
    }

    private String inTurn(Callable<String> code) throws Exception {
        return inTurn(engine(), code);
    }

    private static String inTurn(LanewayBuilder engine, Callable<String> code) throws Exception {
        FutureTask<String> task = new FutureTask<>(code);
        engine.runtime(turn -> {
            task.run();
            return RunResult.answer("Done.");
        });
        try (Laneway laneway = engine.start()) {
            laneway.ask("session", "go").join();
        }
        return task.get();
    }

    private static ChildCommand shell(String script) {
        return ChildCommand.of("/bin/sh", List.of("-c", script));
    }

    private String output(ChildCommand command) throws IOException {
        try (ChildProcess child = command.reading(List.of(machine)).start()) {
            return new String(child.output().readAllBytes(), UTF_8);
        }
    }

    private Path write(String name, String text) throws IOException {
        Path file = machine.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
