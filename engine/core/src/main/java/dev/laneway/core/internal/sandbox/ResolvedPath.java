package dev.laneway.core.internal.sandbox;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a path leads, whether or not anything is there yet.
 *
 * @param links where the symbolic links on the way are. Whoever can replace one decides where the path leads
 */
record ResolvedPath(Path real, List<Path> links) {
    /** The kernel gives up at the same number. */
    private static final int MAX_LINKS = 40;

    static ResolvedPath of(Path path) {
        Path absolute = path.toAbsolutePath();
        Deque<Path> ahead = new ArrayDeque<>(ImmutableList.copyOf(absolute));
        List<Path> links = new ArrayList<>();
        Path reached = Objects.requireNonNull(absolute.getRoot());
        while (!ahead.isEmpty()) {
            Path next = reached.resolve(ahead.pop()).normalize();
            if (Files.isSymbolicLink(next) && links.size() < MAX_LINKS) {
                links.add(next);
                Path target = target(next);
                ImmutableList.copyOf(target).reverse().forEach(ahead::push);
                reached = Objects.requireNonNullElse(target.getRoot(), reached);
            } else {
                reached = next;
            }
        }
        return new ResolvedPath(reached, links);
    }

    /** The path with its directory made real, and its last name left as it is. */
    static Path entry(Path path) {
        Path absolute = path.toAbsolutePath();
        Path directory = absolute.getParent();
        return directory == null
                ? absolute
                : of(directory).real.resolve(absolute.getFileName()).normalize();
    }

    static Path target(Path link) {
        try {
            return Files.readSymbolicLink(link);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether somebody who can write to this directory can change what the path gives. */
    boolean passesThrough(Path directory) {
        return Stream.concat(Stream.of(real), links.stream()).anyMatch(step -> step.startsWith(directory));
    }
}
