package dev.laneway.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Map;

/** Pekko's configuration. An embedding program's {@code application.conf} has no part in it. */
final class PekkoSettings {
    private PekkoSettings() {}

    static Config of(String id, NodeAddress address, Timing timing) {
        ClassLoader loader = PekkoSettings.class.getClassLoader();
        return ConfigFactory.parseMap(Map.of(
                        "pekko.loglevel", PekkoLog.level(),
                        "pekko.remote.artery.canonical.hostname", address.host(),
                        "pekko.remote.artery.canonical.port", address.port(),
                        "pekko.cluster.roles", List.of(Peer.roleOf(id)),
                        "pekko.cluster.failure-detector.acceptable-heartbeat-pause", timing.pause(),
                        "pekko.cluster.split-brain-resolver.stable-after", timing.settle()))
                .withFallback(ConfigFactory.parseResources(PekkoSettings.class, "pekko.conf"))
                .withFallback(ConfigFactory.defaultReferenceUnresolved(loader))
                .withFallback(ConfigFactory.systemProperties())
                .resolve();
    }
}
