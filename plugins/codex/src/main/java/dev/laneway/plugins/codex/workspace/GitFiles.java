package dev.laneway.plugins.codex.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds every file of a workspace from which git takes a program to run, or that leads git to such a file. Git enters
 * nested and bare repositories by itself, so all of them count. No path outside the workspace is ever passed on.
 */
final class GitFiles {
    private static final Path USER_HOME = Path.of(System.getProperty("user.home"));
    private static final List<Path> USER_CONFIGS =
            List.of(USER_HOME.resolve(".gitconfig"), USER_HOME.resolve(".config/git/config"));
    private static final List<String> POINTERS = List.of("commondir", "objects/info/alternates");

    /** An unfinished rebase or cherry-pick is ordinary, unless going on with it would run a program. */
    private static final Map<String, Pattern> UNFINISHED_WORK = Map.of(
            "rebase-merge/git-rebase-todo", Pattern.compile("(?m)^\\s*(x|exec)\\s"),
            "rebase-merge/strategy", Pattern.compile("/"),
            "sequencer/opts", Pattern.compile("(?i)strategy(?!-option)"));

    private static final int MAX_UNFINISHED_WORK_BYTES = 16 << 20;

    private final Path workspace;
    private final Path temporaryFiles;
    private final Visitor visitor;
    private @Nullable IOException failure;

    GitFiles(Path workspace, Path temporaryFiles, Visitor visitor) {
        this.workspace = workspace;
        this.temporaryFiles = temporaryFiles;
        this.visitor = visitor;
    }

    /**
     * A file is followed only after the visitor has had it, so what the visitor removes leads nowhere. A failure is
     * thrown at the end, so that one odd file cannot shelter the others.
     */
    void visitAll() throws IOException {
        Deque<Directory> unseen = new ArrayDeque<>(List.of(new Directory(workspace, false)));
        List<Path> repositories = new ArrayList<>();
        while (!unseen.isEmpty()) {
            Directory directory = unseen.pop();
            attempt(() -> {
                List<Path> entries = list(directory.path());
                boolean isRepository = isRepository(directory.path());
                if (isRepository) {
                    repositories.add(directory.path());
                }
                entries.forEach(
                        entry -> attempt(() -> sort(entry, isRepository || directory.isInRepository(), unseen)));
            });
        }
        repositories.forEach(repository -> attempt(() -> visitRepository(repository)));
        if (failure != null) {
            throw failure;
        }
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Git writes through a link in its own directory, and a link to a temporary file would escape this search. */
    private void sort(Path entry, boolean isInRepository, Deque<Directory> unseen) throws IOException {
        BasicFileAttributes kind;
        try {
            kind = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
        } catch (FileSystemException outOfGitsReachToo) {
            // It is gone, is another user's, or has a path that is too long.
            return;
        }
        if (kind.isDirectory()) {
            unseen.push(new Directory(entry, isInRepository));
        } else if (isDotGit(entry)
                || (kind.isSymbolicLink()
                        && (isInRepository || realUnder(temporaryFiles, entry).isPresent()))) {
            visitor.file(entry);
        }
    }

    private void visitRepository(Path repository) throws IOException {
        Set<Path> hookDirectories = new HashSet<>(Set.of(repository.resolve("hooks")));
        Set<Path> seen = new HashSet<>();
        Deque<Path> configs = new ArrayDeque<>(USER_CONFIGS);
        configs.addAll(List.of(repository.resolve("config"), repository.resolve("config.worktree")));
        while (!configs.isEmpty()) {
            Path file = configs.pop();
            if (!Files.isRegularFile(file) || !seen.add(file.toRealPath())) {
                continue;
            }
            if (file.toRealPath().startsWith(workspace)) {
                attempt(() -> visitor.config(file.toRealPath()));
            }
            GitConfig config = Files.isReadable(file) ? GitConfig.read(file) : new GitConfig(List.of(), true);
            config.values("include\\.path|includeif\\.\\*\\.path")
                    .forEach(path -> configs.add(resolve(file.resolveSibling(""), path)));
            config.values("core\\.hookspath").stream()
                    .filter(path -> !path.isEmpty())
                    .map(path -> resolve(isDotGit(repository) ? repository.resolveSibling("") : repository, path))
                    .forEach(hookDirectories::add);
        }
        for (Path hooks : hookDirectories) {
            visitPrograms(hooks, new HashSet<>());
        }
        for (String pointer : POINTERS) {
            visitPrograms(repository.resolve(pointer), new HashSet<>());
        }
        for (Map.Entry<String, Pattern> work : UNFINISHED_WORK.entrySet()) {
            Path file = repository.resolve(work.getKey());
            if (Files.isRegularFile(file) && mayHold(file, work.getValue())) {
                visitPrograms(file, new HashSet<>());
            }
        }
    }

    /** Visits the file, or everything in the directory, wherever in the workspace links lead. */
    private void visitPrograms(Path path, Set<Path> seen) throws IOException {
        Optional<Path> real = realUnder(workspace, path).filter(seen::add);
        if (real.isEmpty()) {
            return;
        }
        if (!Files.isDirectory(real.get())) {
            attempt(() -> visitor.file(real.get()));
            return;
        }
        for (Path entry : list(real.get())) {
            if (Files.isSymbolicLink(entry)) {
                attempt(() -> visitor.file(entry));
            }
            if (!entry.toString().endsWith(".sample")) {
                visitPrograms(entry, seen);
            }
        }
    }

    /** Git needs no right to list a directory, so taking that right away must not hide one. */
    private static List<Path> list(Path directory) throws IOException {
        if (!(Files.isReadable(directory) && Files.isExecutable(directory)) && !Directories.openToOwner(directory)) {
            return List.of();
        }
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            stream.forEach(entries::add);
        } catch (NoSuchFileException removedMeanwhile) {
            return List.of();
        }
        return entries;
    }

    private static boolean isRepository(Path directory) {
        return isDotGit(directory)
                || (has(directory, "HEAD")
                        && (has(directory, "commondir") || (has(directory, "objects") && has(directory, "refs"))));
    }

    private static boolean has(Path directory, String name) {
        return Files.exists(directory.resolve(name), NOFOLLOW_LINKS);
    }

    private static boolean isDotGit(Path path) {
        return String.valueOf(path.getFileName()).equalsIgnoreCase(".git");
    }

    private static boolean mayHold(Path file, Pattern danger) throws IOException {
        return !Files.isReadable(file)
                || Files.size(file) > MAX_UNFINISHED_WORK_BYTES
                || danger.matcher(Files.readString(file, ISO_8859_1)).find();
    }

    private static Path resolve(Path base, String path) {
        return path.startsWith("~/") ? USER_HOME.resolve(path.substring(2)) : base.resolve(path);
    }

    private static Optional<Path> realUnder(Path root, Path path) throws IOException {
        return Files.exists(path)
                ? Optional.of(path.toRealPath()).filter(real -> real.startsWith(root))
                : Optional.empty();
    }

    interface Visitor {
        /** A file of settings, of which some may be harmless. */
        void config(Path file) throws IOException;

        /** A file or link that counts as a whole. */
        void file(Path file) throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    private record Directory(Path path, boolean isInRepository) {}
}
