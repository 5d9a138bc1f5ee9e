package dev.laneway.core.internal.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Decides which of the paths that a child wants to write to it gets. */
final class WritablePaths {
    private final GuardedPaths guarded;
    private final List<Path> own;
    private final List<Path> wanted;
    private final List<Path> places = new ArrayList<>();

    /** @param own the child's own directory, if it has one */
    WritablePaths(GuardedPaths guarded, Optional<Path> own, List<Path> wanted) {
        this.guarded = guarded;
        this.own = own.map(path -> ResolvedPath.of(path).real()).stream().toList();
        this.wanted = wanted.stream().distinct().toList();
        places.addAll(this.own);
        wanted.stream()
                .map(path -> ResolvedPath.of(path).real())
                .filter(real -> objection(real).isEmpty())
                .forEach(places::add);
    }

    /** @param refused gets each other path, and the reason as a clause */
    List<ResolvedPath> granted(BiConsumer<Path, String> refused) {
        List<ResolvedPath> granted = new ArrayList<>();
        for (Path path : wanted) {
            ResolvedPath resolved = ResolvedPath.of(path);
            objection(resolved.real())
                    .or(() -> resolved.links().stream()
                            .filter(link -> places.stream().anyMatch(link::startsWith))
                            .findFirst()
                            .map(link ->
                                    "the link " + link + " is where the agent could have put it. Name the real path"))
                    .ifPresentOrElse(why -> refused.accept(path, why), () -> granted.add(resolved));
        }
        return granted;
    }

    private Optional<String> objection(Path real) {
        if (!Files.exists(real)) {
            return Optional.of("it does not exist");
        }
        if (own.stream().anyMatch(real::startsWith)) {
            return Optional.empty();
        }
        if (guarded.hides(real)) {
            return Optional.of("it is hidden from agents. Choose a place outside Laneway's home");
        }
        if (ResolvedPath.of(Path.of(System.getProperty("user.home"))).passesThrough(real)) {
            return Optional.of("it holds the user's start-up files. Name a directory below it");
        }
        return guarded.heldBy(real)
                .map(held -> "it holds " + held + ", which the gateway reads or runs. Name another directory")
                .or(() -> guarded.sealedAround(real)
                        .map(around -> "the gateway runs what is in " + around + ". Name another directory"));
    }
}
