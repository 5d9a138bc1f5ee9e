package dev.laneway.sdk.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceFilesTest {
    @TempDir
    Path root;

    private Path workspace;
    private Path report;
    private Path secret;
    private WorkspaceFiles files;

    @BeforeEach
    void createFiles() throws IOException {
        workspace = root.resolve("work");
        report = Files.writeString(
                Files.createDirectories(workspace.resolve("out")).resolve("report.txt"), "public");
        // Its name begins as the workspace's does, and its file has the report's name and size.
        secret = Files.writeString(Files.createDirectory(root.resolve("work2")).resolve("report.txt"), "secret");
        files = WorkspaceFiles.of(workspace);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out/report.txt", "./out//report.txt", "out/../out/report.txt", "ROOT/work/out/report.txt"})
    void readsAFileInside(String path) throws Exception {
        Attachment file = files.read(path.replace("ROOT", root.toString()));

        assertThat(file.name()).isEqualTo("report.txt");
        assertThat(file.text()).contains("public");
    }

    @ParameterizedTest
    @CsvSource({"a.PNG, image/png", "no #1?.pdf, application/pdf", "Makefile, application/octet-stream"})
    void theTypeComesFromTheName(String name, String type) throws Exception {
        Files.writeString(workspace.resolve(name), "x");

        assertThat(files.read(name).mediaType()).isEqualTo(type);
    }

    @Test
    void theDirectoriesThemselvesMayBeLinks() throws Exception {
        Path alias = Files.createSymbolicLink(root.resolve("alias"), workspace);
        WorkspaceFiles both = WorkspaceFiles.of(alias, secret.getParent());

        assertThat(both.read("out/report.txt").text()).contains("public");
        assertThat(both.read(alias + "/out/report.txt").text()).contains("public");
        assertThat(both.read(report.toRealPath().toString()).text()).contains("public");
        assertThat(both.read(secret.toString()).text()).contains("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"../work2/report.txt", "out/../../work2/report.txt", "ROOT/work2/report.txt", "../none", ".."})
    void aPathThatLeadsOutsideGetsOneAnswerWhetherOrNotItExists(String path) {
        assertThatIOException()
                .isThrownBy(() -> files.read(path.replace("ROOT", root.toString())))
                .withMessage(
                        "That path is outside the workspace, " + workspace + ". Only a file inside it can be sent.");
    }

    @ParameterizedTest
    @CsvSource({
        "link, ../work2/report.txt, link",
        "link, ../work2/none, link",
        "link, ../work2, link/report.txt",
        "out/link, ../.., out/link/work2/report.txt",
        "link, out/report.txt, link",
        "link, link, link/report.txt"
    })
    void noSymbolicLinkIsFollowed(String link, String target, String path) throws IOException {
        Files.createSymbolicLink(workspace.resolve(link), Path.of(target));

        assertRefused(path, link + " is a symbolic link");
    }

    @Test
    void aHardLinkIsRefused() throws IOException {
        Files.createLink(workspace.resolve("link"), secret);

        assertRefused("link", "is a hard link");
    }

    @Test
    void specialFilesAreRefusedWithoutBeingOpened() throws IOException {
        makeFifo(workspace.resolve("fifo"));
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(workspace.resolve("socket")));
        }

        assertRefused("fifo", "is not a regular file");
        assertRefused("fifo/inner", "fifo is not a directory");
        assertRefused("socket", "is not a regular file");
    }

    @Test
    void otherMistakesAreNamed() throws IOException {
        Files.createFile(workspace.resolve("empty"));

        assertRefused("", "names no file");
        assertRefused("out", "is a directory");
        assertRefused("out/none", "There is no file out/none");
        assertRefused("empty", "is empty");
        assertRefused("a\0b", "cannot be used");
        assertRefused("a".repeat(5000), "could not be read");
        assertRefused("a/".repeat(5000), "over 100 parts");
    }

    @Test
    void theLimitIsThatOfAnAttachment() throws Exception {
        try (RandomAccessFile large =
                new RandomAccessFile(workspace.resolve("large").toFile(), "rw")) {
            large.setLength(Attachment.MAX_BYTES);
            assertThat(files.read("large").bytes().length).isEqualTo(Attachment.MAX_BYTES);

            large.setLength(Attachment.MAX_BYTES + 1L);
            assertRefused("large", "the limit is 20 MiB");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLinkThatHasTheNameOnlyWhileItIsOpenedIsRefused(boolean isHard) {
        Path aside = workspace.resolve("aside");
        ConfinedRead read = readingReport((directory, name) -> {
            Files.move(report, aside);
            Path link = isHard ? Files.createLink(report, secret) : Files.createSymbolicLink(report, secret);
            try {
                return ConfinedRead.open(directory, name);
            } finally {
                Files.move(aside, link, ATOMIC_MOVE);
            }
        });

        assertThatIOException().isThrownBy(read::run).withMessageContaining(isHard ? "changed" : "symbolic link");
    }

    @Test
    void aDirectoryThatIsALinkOnlyWhileTheFileIsOpenedIsNotFollowed() throws Exception {
        Path out = workspace.resolve("out");
        ConfinedRead read = readingReport((directory, name) -> {
            Path aside = Files.move(out, workspace.resolve("aside"));
            Files.createSymbolicLink(out, secret.getParent());
            InputStream content = ConfinedRead.open(directory, name);
            Files.delete(out);
            Files.move(aside, out);
            return content;
        });

        assertThat(read.run()).asString(UTF_8).isEqualTo("public");
    }

    @Test
    void aFifoThatIsSwappedInDoesNotHoldTheCaller() throws Exception {
        Path fifo = workspace.resolve("fifo");
        makeFifo(fifo);
        CountDownLatch swapped = new CountDownLatch(1);
        ConfinedRead read = readingReport((directory, name) -> {
            Files.move(fifo, report, ATOMIC_MOVE);
            swapped.countDown();
            return ConfinedRead.open(directory, name);
        });

        assertThatIOException()
                .isThrownBy(() -> read.run(Duration.ofSeconds(2)))
                .withMessageContaining("in time");

        // A writer lets the reading thread end.
        swapped.await();
        new RandomAccessFile(report.toFile(), "rw").close();
    }

    @Test
    void aDirectoryThatKeepsTurningIntoALinkNeverGivesTheOtherFile() throws Exception {
        Path out = workspace.resolve("out");
        Path aside = workspace.resolve("aside");
        Path link = Files.createSymbolicLink(workspace.resolve("link"), secret.getParent());
        AtomicBoolean isOver = new AtomicBoolean();
        FutureTask<Void> swapping = new FutureTask<>(() -> {
            while (!isOver.get()) {
                Files.move(out, aside, ATOMIC_MOVE);
                Files.move(link, out, ATOMIC_MOVE);
                Files.move(out, link, ATOMIC_MOVE);
                Files.move(aside, out, ATOMIC_MOVE);
            }
            return null;
        });
        Thread.ofPlatform().start(swapping);

        try {
            for (int reads = 0, refusals = 0; reads == 0 || refusals < 500; ) {
                try {
                    assertThat(files.read("out/report.txt").text()).contains("public");
                    reads++;
                } catch (IOException refused) {
                    refusals++;
                }
            }
        } finally {
            isOver.set(true);
            swapping.get();
        }
    }

    @Test
    void aRootThatHasBecomeALinkIsNotFollowed(@TempDir Path other) throws IOException {
        Path hidden = Files.createDirectories(other.resolve("hidden/workspace"));
        Files.writeString(hidden.resolve("token"), "secret");
        Path swapped = Files.createSymbolicLink(other.resolve("own"), hidden.getParent());

        ConfinedRead read = new ConfinedRead(swapped.resolve("workspace"), Path.of("token"), ConfinedRead::open);

        assertThatIOException().isThrownBy(read::run).withMessageContaining("changed while it was read");
    }

    private ConfinedRead readingReport(ConfinedRead.Opener opener) {
        return new ConfinedRead(workspace, Path.of("out/report.txt"), opener);
    }

    private void assertRefused(String path, String words) {
        assertThatIOException().isThrownBy(() -> files.read(path)).withMessageContaining(words);
    }

    private static void makeFifo(Path path) throws IOException {
        assertThat(new ProcessBuilder("mkfifo", path.toString())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }
}
