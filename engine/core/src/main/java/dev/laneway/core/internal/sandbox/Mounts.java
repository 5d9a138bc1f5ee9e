package dev.laneway.core.internal.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The files that one child sees, as bubblewrap's arguments. It starts from the whole machine, read-only. Every path that
 * it is given is real. Say what is to be shown before what is to be hidden.
 */
final class Mounts {
    static final Path TMP = Path.of("/tmp");
    static final Path RUN = Path.of("/run");

    /**
     * The child gets its own of these. The machine's /tmp and /run hold the sockets of tmux, Docker and the service
     * manager. A read-only mount does not close a socket, and each of those would run a command outside.
     */
    private static final List<Path> REPLACED = List.of(TMP, RUN, Path.of("/dev"), Path.of("/proc"));

    /** Bubblewrap takes 9,000 arguments, and reads the whole table of mounts again for each one. */
    private static final int MAX_NEIGHBOURS = 500;

    /** A directory sorts before what it holds, which is the order in which they must be mounted. */
    private final SortedMap<Path, List<String>> mounts = new TreeMap<>(Map.of(
            TMP, List.of("--tmpfs"),
            RUN, List.of("--tmpfs")));

    private final Set<Path> shown = new TreeSet<>();
    private final Set<Path> writable = new TreeSet<>();
    private final Set<Path> covers = new TreeSet<>();
    private final GuardedPaths guarded;

    Mounts(GuardedPaths guarded) {
        this.guarded = guarded;
    }

    /** Shows, read-only, a path that would be out of sight only because its directory is replaced. */
    void show(Path path) {
        if (isReplaced(path) && !guarded.hides(path) && !REPLACED.contains(path) && Files.exists(path)) {
            shown.add(path);
            mounts.putIfAbsent(path, copyOf(path));
        }
    }

    /** Shows one file, read-only, even in a hidden directory. */
    void lend(Path file) {
        if (!isVisible(file) && !guarded.hiddenFiles.contains(file) && Files.isRegularFile(file)) {
            mounts.put(file, List.of("--ro-bind", file.toString()));
        }
    }

    /** Opens these paths for writing. None may hold a hidden one. */
    void write(List<ResolvedPath> paths) {
        paths.forEach(path -> writable.add(path.real()));
        for (ResolvedPath path : paths) {
            // A mount point cannot be renamed, so the child cannot swap one of its directories for a link.
            for (Path step = path.real(); step != null && isWritable(step); step = step.getParent()) {
                mounts.put(step, List.of("--bind", step.toString()));
            }
            path.links().stream().filter(link -> !isVisible(link)).forEach(link -> mounts.put(link, copyOf(link)));
        }
    }

    boolean isVisible(Path path) {
        return isWritable(path) || (!isReplaced(path) && !guarded.hides(path));
    }

    /** Hides what is guarded, and gives the arguments. */
    List<String> finish() {
        guarded.hiddenDirectories.stream().filter(this::needsCover).forEach(this::cover);
        guarded.hiddenFiles.stream().filter(this::needsCover).forEach(this::hideFile);
        List<String> arguments = new ArrayList<>();
        mounts.forEach((path, mount) -> {
            arguments.addAll(mount);
            arguments.add(path.toString());
        });
        // Otherwise a child's writes there would seem to succeed, and be lost.
        covers.forEach(cover -> arguments.addAll(List.of("--remount-ro", cover.toString())));
        return arguments;
    }

    private boolean needsCover(Path path) {
        return !isReplaced(path)
                && guarded.hiddenDirectories.stream().noneMatch(other -> !other.equals(path) && path.startsWith(other));
    }

    private void cover(Path directory) {
        covers.add(directory);
        mounts.put(directory, List.of("--tmpfs"));
    }

    /**
     * A mount over a file falls away when an editor replaces that file. So the child gets a directory in which the file
     * has never been, with all its neighbours.
     */
    private void hideFile(Path file) {
        Path directory = file.resolveSibling("");
        String[] names = directory.toFile().list();
        if (names != null && names.length <= MAX_NEIGHBOURS && directory.getNameCount() > 0) {
            cover(directory);
            Stream.of(names)
                    .map(directory::resolve)
                    .filter(neighbour -> !guarded.hides(neighbour))
                    .forEach(neighbour -> mounts.putIfAbsent(neighbour, copyOf(neighbour)));
        } else if (Files.exists(file) && !Files.isSymbolicLink(file)) {
            mounts.put(file, List.of("--ro-bind", "/dev/null"));
        }
    }

    private boolean isWritable(Path path) {
        return writable.stream().anyMatch(path::startsWith);
    }

    private boolean isReplaced(Path path) {
        return REPLACED.stream().anyMatch(path::startsWith)
                && shown.stream().noneMatch(path::startsWith)
                && !isWritable(path);
    }

    private static List<String> copyOf(Path path) {
        return Files.isSymbolicLink(path)
                ? List.of("--symlink", ResolvedPath.target(path).toString())
                : List.of("--ro-bind-try", path.toString());
    }
}
