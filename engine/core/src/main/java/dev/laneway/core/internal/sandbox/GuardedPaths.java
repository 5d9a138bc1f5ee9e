package dev.laneway.core.internal.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The gateway's own files, as they lie at one moment: those that agents must not read, and those that they must not change. */
final class GuardedPaths {
    final Set<Path> hiddenDirectories = new TreeSet<>();
    final Set<Path> hiddenFiles = new TreeSet<>();

    private final List<ResolvedPath> hidden;
    private final List<ResolvedPath> sealed;

    GuardedPaths(Collection<Path> hidden, Collection<Path> sealed) {
        this.hidden = hidden.stream().map(ResolvedPath::of).toList();
        this.sealed = sealed.stream().map(ResolvedPath::of).toList();
        for (Path path : hidden) {
            Path real = ResolvedPath.of(path).real();
            if (Files.isDirectory(real)) {
                hiddenDirectories.add(real);
            } else {
                // A link is hidden too, since it may come to lead to a newer file.
                hiddenFiles.addAll(List.of(real, ResolvedPath.entry(path)));
            }
        }
    }

    boolean hides(Path real) {
        return hiddenDirectories.stream().anyMatch(real::startsWith)
                || hiddenFiles.stream().anyMatch(file -> real.startsWith(file) || isCopy(real, file));
    }

    /** A guarded path that a child could replace if it could write to this directory, if only by renaming one above it. */
    Optional<Path> heldBy(Path real) {
        return Stream.concat(hidden.stream(), sealed.stream())
                .filter(guarded -> guarded.passesThrough(real))
                .map(ResolvedPath::real)
                .findFirst();
    }

    /** The directory of the gateway's code in which this lies. */
    Optional<Path> sealedAround(Path real) {
        return sealed.stream().map(ResolvedPath::real).filter(real::startsWith).findFirst();
    }

    /** An editor keeps "name~" or ".name.swp" beside a file, and SQLite "name-wal". */
    private static boolean isCopy(Path other, Path file) {
        String name = String.valueOf(file.getFileName());
        String otherName = String.valueOf(other.getFileName()).replaceFirst("^[.#](?=.)", "");
        return other.resolveSibling(name).equals(file)
                && Stream.of("~", ".", "#", "-wal", "-shm").anyMatch(ending -> otherName.startsWith(name + ending))
                && !Files.isDirectory(other);
    }
}
