package dev.laneway.gateway.home;

import com.google.common.base.Throwables;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.postgres.Membership;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Loads the cluster from {@code lib/cluster}. Its jars are not on the class path, where every start would open them, and
 * where Pekko's defaults would pass for keys of Laneway's.
 */
final class ClusterModule {
    private ClusterModule() {}

    static Cluster open(Membership table, ClusterSettings settings) {
        Path jars = Installation.clusterJars()
                .orElseThrow(() -> new SetupException("A node of a cluster must be started by the laneway launcher."));
        try {
            return (Cluster) loaderOf(jars)
                    .loadClass("dev.laneway.cluster.PekkoCluster")
                    .getMethod("open", Membership.class, String.class, int.class, OptionalInt.class)
                    .invoke(null, table, settings.host(), settings.port(), settings.shards());
        } catch (InvocationTargetException e) {
            Throwables.throwIfUnchecked(e.getTargetException());
            throw new IllegalStateException(e);
        } catch (ReflectiveOperationException | IOException e) {
            throw new SetupException("Cannot load the cluster from " + jars + ": " + e + ". Install Laneway again.", e);
        }
    }

    private static ClassLoader loaderOf(Path directory) throws IOException {
        List<URL> urls = new ArrayList<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, "*.jar")) {
            for (Path jar : jars) {
                urls.add(jar.toUri().toURL());
            }
        }
        return new URLClassLoader("cluster", urls.toArray(URL[]::new), ClusterModule.class.getClassLoader());
    }
}
