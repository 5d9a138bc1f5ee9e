package dev.laneway.plugins.codex.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard by itself: the test writes what a command would. */
class WorkspaceTest {
    private Path state;
    private Path directory;
    private Workspace workspace;
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    @BeforeEach
    void create(@TempDir Path root) throws IOException {
        state = root.toRealPath();
        directory = Files.createDirectory(state.resolve("workspace"));
        workspace = new Workspace(directory, state, () -> now);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[core]\n\tsshCommand = planted",
                "[CORE]\r\n\tPager=planted\r",
                "[core] editor = planted",
                "[user]\n[alias.x]\nname = planted",
                "[credential \"https://example.com\"]\nhelper = planted",
                "[remote \"origin\"]\nurl = ext::planted",
                "[remote \"origin\"]\nurl = /elsewhere/planted",
                "[remote \"origin\"]\nuploadpack = planted"
            })
    void onlyHarmlessSettingsAndTheOperatorsOwnOutlastATurn(String planted) throws Exception {
        String operators = "[alias]\n\tst = !git \\\n status # é\n";
        Path config = write("sub/.git/config", operators);
        Workspace.Use use = workspace.enter("a");
        Files.writeString(config, operators + "[user]\n\tname = Bot\n" + planted + "\n");
        use.close();
        assertThat(Files.readString(config))
                .startsWith(operators + "[user]\n\tname = Bot\n")
                .doesNotContain("planted");
        assertThat(setAside())
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains(planted));
    }

    @Test
    void aBackslashCannotMoveASettingIntoAnotherSection() throws Exception {
        Workspace.Use use = workspace.enter("a");
        Path config = write(".git/config", "[user]\n# \\\n[alias]\nname = !planted\n");
        use.close();
        assertThat(config).content().doesNotContain("alias");
    }

    @Test
    void hooksAndSettingsThatTheOperatorKeepsAmongTheWorkFilesAreGuardedToo() throws Exception {
        write(".git/config", "[core]\nhooksPath = \"my hooks\" # shared\n[include]\npath = ../shared.conf\n");
        Path kept = write("my hooks/pre-push", "the operator's");
        Path linked = write("scripts/check", "the operator's");
        Files.createSymbolicLink(directory.resolve("my hooks/commit-msg"), linked);
        Workspace.Use use = workspace.enter("a");
        Path added = write("my hooks/pre-commit", "planted");
        Path included = write("shared.conf", "[core]\nfsmonitor = planted\n");
        Path ordinary = write("scripts/other", "ordinary");
        Files.writeString(linked, "planted");
        use.close();
        assertThat(List.of(kept, ordinary)).allMatch(Files::exists);
        assertThat(List.of(added, linked)).noneMatch(Files::exists);
        assertThat(included).hasContent("[core]");
    }

    @Test
    void aCrashDoesNotMakeAPlantedHookTheOperators() throws Exception {
        Path operators = write("sub/.git/hooks/pre-push", "the operator's");
        var unused = workspace.enter("a");
        Path planted = write("sub/.git/hooks/pre-commit", "planted");
        new Workspace(directory, state, () -> now).enter("a").close();
        assertThat(planted).doesNotExist();
        assertThat(operators).exists();
    }

    @Test
    void whatTheOperatorAddsBetweenTurnsStays() throws Exception {
        workspace.enter("a").close();
        Path hook = write("sub/.git/hooks/pre-commit", "the operator's");
        workspace.enter("a").close();
        assertThat(hook).exists();
    }

    @Test
    void aLinkNeverLeadsTheSweepOrTheSandboxOutOfTheWorkspace() throws Exception {
        Path outside = write("../outside/hooks/pre-commit", "the operator's");
        Files.createSymbolicLink(directory.resolve(".git"), state.resolve("outside"));
        Workspace.Use use = workspace.enter("a");
        assertThat(use.access().writable()).containsExactly(directory, use.temporaryDirectory());
        Path link = Files.createSymbolicLink(
                Files.createDirectories(directory.resolve("sub/.git")).resolve("hooks"), outside.getParent());
        use.close();
        assertThat(outside).exists();
        assertThat(link).doesNotExist();
    }

    @Test
    void aPathThatIsTooLongSheltersNothingAndStopsNoLaterTurn() throws Exception {
        Workspace.Use use = workspace.enter("a");
        Path config = write(".git/config", "[core]\nfsmonitor = planted\n");
        shell("mkdir -p " + ("d".repeat(200) + "/").repeat(30));
        try {
            use.close();
            assertThat(config).hasContent("[core]");
            workspace.enter("a").close();
        } finally {
            shell("rm -r d*");
        }
    }

    @Test
    void anAbortedTurnIsSweptToo() throws Exception {
        Workspace.Use use = workspace.enter("a");
        Path config = write(".git/config", "[core]\nfsmonitor = planted\n");
        Thread.currentThread().interrupt();
        use.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(config).hasContent("[core]");
    }

    @Test
    void temporaryFilesGoAWeekAfterTheirConversationsLastTurn() throws Exception {
        Path stale = temporaryDirectoryOf("stale");
        Path linked = write("kept", "work");
        Files.createSymbolicLink(stale.resolve("link"), directory);
        Files.setLastModifiedTime(stale, FileTime.from(now));
        now = now.plus(Duration.ofDays(6));
        Path recent = temporaryDirectoryOf("recent");
        assertThat(stale).exists();
        now = now.plus(Duration.ofDays(2));
        temporaryDirectoryOf("another");
        assertThat(stale).doesNotExist();
        assertThat(List.of(recent, linked)).allMatch(Files::exists);
    }

    private Path temporaryDirectoryOf(String conversationId) throws Exception {
        try (Workspace.Use use = workspace.enter(conversationId)) {
            return use.temporaryDirectory();
        }
    }

    private void shell(String command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("sh", "-c", command)
                .directory(directory.toFile())
                .start();
        assertThat(process.waitFor()).isZero();
    }

    private Path write(String name, String content) throws IOException {
        Path file = directory.resolve(name).normalize();
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    private List<Path> setAside() throws IOException {
        try (Stream<Path> files = Files.walk(state.resolve("set-aside"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
