package dev.laneway.gateway.home;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the launcher and the jar say about the program's own files. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** Empty unless the launcher started this process. */
    public static Optional<Path> bundledPlugins() {
        return directory("laneway.root").map(root -> root.resolve("plugins"));
    }

    static Optional<Path> clusterJars() {
        return directory("laneway.root").map(root -> root.resolve("lib/cluster"));
    }

    /** A writable directory that belongs to this JDK and these jars; empty if the launcher could make none. */
    static Optional<Path> cache() {
        return directory("laneway.cache");
    }

    /** Where the launcher finds what it runs: the installation, its caches and, in a checkout, what it builds from. */
    static List<Path> code() {
        List<Path> places = new ArrayList<>();
        cache().map(Path::getParent).ifPresent(places::add);
        directory("laneway.root").ifPresent(root -> {
            places.add(root);
            if (root.endsWith("engine/gateway/target/laneway")) {
                Path checkout = root.resolve("../../../..").normalize();
                Stream.of("laneway", "pom.xml", ".mvn", "sdk", "engine", "plugins")
                        .forEach(part -> places.add(checkout.resolve(part)));
                places.add(Path.of(System.getProperty("user.home"), ".m2"));
            }
        });
        return places;
    }

    private static Optional<Path> directory(String property) {
        return Optional.ofNullable(System.getProperty(property))
                .filter(path -> !path.isEmpty())
                .map(Path::of);
    }
}
