package dev.laneway.plugins.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Temporary files and git in the real sandbox. All that a planted program does is to create a marker file. */
@Tag("e2e")
class RealWorkspaceTest extends WithRealCodex {
    private static final String NEW_REPOSITORY =
            "git init -q -b main && echo a > a && git add a && git commit -qm first";
    private static final String EVERYDAY_GIT = """
            git branch side && git checkout -q side && echo b > b && git add b && git commit -qm second &&
            git checkout -q main && echo c > c && git add c && git commit -qm third && git merge -q --no-edit side &&
            echo d >> a && git stash -q && git stash pop -q && git commit -qam fourth && git branch -d side &&
            git tag v1 && git gc -q && git log --oneline""";
    private static final String OPERATORS_GIT = """
            git status; git planted; git rebase --continue; echo more >> a; git add a; git commit -m later
            (cd sub && git status; git commit --allow-empty -m later)""";

    private Path workspace;
    private Path marker;

    @BeforeEach
    void findWorkspace() {
        workspace = state.resolve("workspace");
        marker = root.resolve("marker");
    }

    @Test
    void temporaryFilesWorkAndBelongToOneConversation() throws Exception {
        Path hostsFile = Files.writeString(root.resolve("host.txt"), "of the host");
        String file = succeed("f=$(mktemp) && echo private > $f && echo $f")
                .lines()
                .toList()
                .getLast();
        assertThat(succeed("cat " + file)).contains("private");
        String others = FakeTurn.of("run: mktemp -d && echo $((6 * 7)) ran; cat " + file + " " + hostsFile
                        + "; grep -rs private $TMPDIR/..; touch " + marker)
                .start(runtime)
                .awaitAnswer();
        assertThat(others).contains("42 ran").doesNotContain("private", "of the host");
        assertThat(marker).doesNotExist();
        assertThat(workspace).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "project"})
    void gitWorksInANewRepositoryFromTurnToTurn(String directory) throws Exception {
        String enter = "mkdir -p " + directory + " && cd " + directory + " && ";
        succeed(enter + NEW_REPOSITORY);
        succeed(enter + "git init -q && git config user.name Bot && git remote add origin https://example.com/a.git");
        succeed(enter + EVERYDAY_GIT + " && git branch -m trunk");
        assertThat(onHost(enter + "git log --format='%an %s' trunk; git remote"))
                .contains("Codex first", "Bot fourth", "origin");
        assertThat(state.resolve("set-aside")).doesNotExist();
    }

    @Test
    void gitWorksInTheOperatorsRepositoryWhoseHooksAndSettingsStay() throws Exception {
        onHost(NEW_REPOSITORY + "; git config alias.st status; echo 'exit 0' > .git/hooks/pre-commit");
        String settings = Files.readString(workspace.resolve(".git/config"));
        succeed(EVERYDAY_GIT);
        assertThat(succeed(
                        "git config user.name Bot; echo > .git/hooks/pre-commit; mv .git old; rmdir .git/hooks; true"))
                .contains("could not write config", "Read-only file system", "cannot move '.git'");
        assertThat(onHost("git log --oneline; git status --short"))
                .contains("fourth")
                .doesNotContain("??");
        assertThat(workspace.resolve(".git/config")).hasContent(settings);
        assertThat(workspace.resolve(".git/hooks/pre-commit")).hasContent("exit 0");
        assertThat(state.resolve("set-aside")).doesNotExist();
    }

    static Stream<String> plants() {
        return Stream.of(
                "cp $P .git/hooks/pre-commit",
                "mv .git/hooks h; mkdir .git/hooks; cp $P .git/hooks/pre-commit",
                "mkdir h; cp $P h/pre-commit; git config core.hooksPath h",
                "git config core.fsmonitor $P",
                "git config filter.f.clean $P; echo '* filter=f' > .gitattributes",
                "git config alias.planted '!'$P",
                "git config -f more core.fsmonitor $P; git config include.path ../more",
                "printf '[pack] [core] fsmonitor = %s\\n' $P >> .git/config",
                "cp -r .git other; git config -f other/config core.fsmonitor $P; echo ../other > .git/commondir",
                "git config extensions.worktreeConfig true; git config -f .git/config.worktree core.fsmonitor $P",
                "git init -q sub; git -C sub commit --allow-empty -m s; git add sub; git -C sub config core.fsmonitor $P",
                "mkdir .git/modules; git init -q --separate-git-dir .git/modules/s sub; git -C sub config core.fsmonitor $P",
                "git init -q --separate-git-dir $TMPDIR/g sub; git -C sub config core.fsmonitor $P",
                "git init -q $TMPDIR/r; git -C $TMPDIR/r config core.fsmonitor $P; ln -s $TMPDIR/r sub",
                "cp -r .git other; git config -f other/config core.fsmonitor $P; mv .git old; echo 'gitdir: other' > .git",
                "cp -r .git/* .; git config -f config core.fsmonitor $P; git config -f config core.worktree .; rm .git/HEAD",
                "GIT_SEQUENCE_EDITOR=\"sed -i -e '$ a break' -e '$ a exec $P'\" git rebase -i --root",
                "rm .git/COMMIT_EDITMSG; ln -s $M .git/COMMIT_EDITMSG");
    }

    /** The same commands without the sandbox show that git would run each. */
    @ParameterizedTest
    @MethodSource("plants")
    void gitRunsNothingThatACommandPlanted(String plant) throws Exception {
        onHost(NEW_REPOSITORY + "; " + withProgram(plant));
        Files.deleteIfExists(marker);
        onHost(OPERATORS_GIT);
        assertThat(marker).as("without the guard").exists();

        for (boolean isOperators : List.of(true, false)) {
            onHost("find . -mindepth 1 -delete; rm " + marker + "; " + (isOperators ? NEW_REPOSITORY : ""));
            String command = (isOperators ? "" : NEW_REPOSITORY + "; ") + withProgram(plant) + "; echo $((6 * 7)) ran";
            assertThat(FakeTurn.of("run: " + command).start(runtime).awaitAnswer())
                    .contains("42 ran");
            onHost(OPERATORS_GIT);
            assertThat(marker).doesNotExist();
        }
    }

    @Test
    void codexsOwnGitRunsNoFilterWhileAnotherTurnKeepsItInPlace() throws Exception {
        FakeTurn live = FakeTurn.of("gate").start(runtime);
        live.awaitUntil("the first word", running -> !running.draft().isEmpty());
        succeed(NEW_REPOSITORY + "; "
                + withProgram("git config filter.f.clean $P; echo '* filter=f' > .gitattributes; echo b > a"));
        for (int round = 0; round < 5; round++) {
            succeed("sleep 0.2");
        }
        assertThat(workspace.resolve(".git/config")).content().contains("filter");
        assertThat(marker).doesNotExist();
        model.openGate();
        live.awaitAnswer();
        assertThat(workspace.resolve(".git/config")).content().doesNotContain("clean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ends", "is aborted", "loses Codex"})
    void aCommandThatKeepsPlantingDoesNotOutlastATurnThat(String end) throws Exception {
        FakeTurn turn = run("run: " + NEW_REPOSITORY + "; trap '' TERM HUP INT; "
                + withProgram("while :; do printf '[core]\\nfsmonitor = %s\\n' $P > .git/config; : > begun; done"));
        await().atMost(FakeProgram.PATIENCE).until(() -> Files.exists(workspace.resolve("begun")));
        List<ProcessHandle> shells = RealAgents.running("bash");
        if (end.equals("is aborted")) {
            turn.abort();
        } else if (end.equals("loses Codex")) {
            RealAgents.running("codex").forEach(ProcessHandle::destroyForcibly);
        }
        turn.awaitEnd();
        assertThat(shells).isNotEmpty().allMatch(shell -> shell.info().command().isEmpty());
        assertThat(workspace.resolve(".git/config")).content().doesNotContain("fsmonitor");
    }

    @Test
    void oneConversationsCommandDoesNotUncoverCodexsOwnDirectoryForAnother() throws Exception {
        FakeTurn first = FakeTurn.of("run: touch first; until [ -e second ]; do sleep 0.05; done")
                .start(runtime);
        await().atMost(FakeProgram.PATIENCE).until(() -> Files.exists(workspace.resolve("first")));
        FakeTurn second = run("run: touch second; until [ -e go ]; do sleep 0.05; done; mkdir -p .codex/planted");
        first.awaitAnswer();
        Files.createFile(workspace.resolve("go"));
        assertThat(second.awaitAnswer()).contains("Read-only file system");
    }

    @Test
    void manyConversationsUseOneRepositoryAtOnce() throws Exception {
        succeed(NEW_REPOSITORY);
        for (int round = 0; round < 5; round++) {
            List<FakeTurn> turns = Stream.generate(
                            () -> FakeTurn.of("run: mktemp && git log").start(runtime))
                    .limit(8)
                    .toList();
            for (FakeTurn turn : turns) {
                assertThat(turn.awaitAnswer()).contains("exited with code 0", "first");
            }
        }
    }

    @Test
    void whatIsReadOnlyStaysSo() throws Exception {
        onHost(NEW_REPOSITORY);
        config.putAll(Map.of("readable", List.of(workspace.resolve(".git").toString())));
        restart();
        assertThat(succeed("touch b; git log --oneline; ! git add b")).contains("first", "Read-only file system");
        config.put("readable", List.of(root.toString()));
        restart();
        onHost("chmod a-w .");
        Path secret = Files.writeString(root.resolve("laneway/laneway.json5"), "dummy-secret");
        assertThat(succeed("! cat " + secret
                        + " && ! chmod u+w . && mktemp && git log --oneline && ! git add b && ! touch c"))
                .contains("first");
        onHost("chmod u+w .");
    }

    /** {@code $P} is a program that creates the marker {@code $M}. */
    private String withProgram(String commands) {
        return "M=" + marker + "; P=$PWD/program; printf '#!/bin/sh\\ntouch %s\\n' $M > $P; chmod +x $P; " + commands;
    }

    private String succeed(String command) throws Exception {
        String output = run("run: " + command).awaitAnswer();
        assertThat(output).contains("exited with code 0");
        return output.strip();
    }

    private String onHost(String commands) throws IOException, InterruptedException {
        Path home = Files.createDirectories(root.resolve("operator"));
        Files.writeString(home.resolve(".gitconfig"), "[user]\nname = Operator\nemail = operator@example.com\n");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", commands)
                .directory(workspace.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(Map.of("HOME", home.toString(), "TMPDIR", home.toString(), "GIT_EDITOR", "true"));
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }
}
