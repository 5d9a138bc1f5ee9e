package dev.laneway.core.plugin;

import dev.laneway.core.api.PluginInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Manifest;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ManifestPluginDescriptorFinder;
import org.pf4j.PluginDescriptor;

/** What a jar's manifest says, and whether this host can honour it. */
record PluginManifest(PluginDescriptor descriptor) {
    /** The version of the SDK that this host provides, without a suffix such as -SNAPSHOT. */
    static final String SDK_VERSION = "1.0.0";

    static PluginManifest of(Manifest manifest) {
        return new PluginManifest(new DescriptorReader().read(manifest));
    }

    Optional<String> id() {
        return Optional.ofNullable(descriptor.getPluginId()).map(String::strip).filter(id -> !id.isEmpty());
    }

    PluginInfo info(String unnamed, Optional<Path> jar) {
        return new PluginInfo(
                id().orElse(unnamed),
                Objects.requireNonNullElse(descriptor.getVersion(), "").strip(),
                jar,
                descriptor.getPluginDescription(),
                List.of(),
                Optional.empty());
    }

    void check() {
        Declaration.checkId(
                id().orElseThrow(() -> new IllegalPluginException("its manifest has no Plugin-Id")), "its Plugin-Id");
        if (descriptor.getVersion() == null) {
            throw new IllegalPluginException("its manifest has no Plugin-Version");
        }
        if (!descriptor.getDependencies().isEmpty()) {
            throw new IllegalPluginException(
                    "its manifest has Plugin-Dependencies, but plugins cannot see each other; bundle what it needs");
        }
        String required = descriptor.getRequires().strip();
        if (!accepts(required)) {
            throw new IllegalPluginException(
                    "it requires the SDK " + required + " (Plugin-Requires), and this gateway has " + SDK_VERSION);
        }
    }

    private static boolean accepts(String required) {
        // As everywhere in pf4j, a bare version means "at least".
        String range = required.matches("\\d+\\.\\d+\\.\\d+") ? ">=" + required : required;
        try {
            return new DefaultVersionManager().checkVersionConstraint(SDK_VERSION, range);
        } catch (RuntimeException malformed) {
            throw new IllegalPluginException(
                    "its Plugin-Requires, \"" + required + "\", is not a range such as >=1.0.0 & <2.0.0");
        }
    }

    private static final class DescriptorReader extends ManifestPluginDescriptorFinder {
        PluginDescriptor read(Manifest manifest) {
            return createPluginDescriptor(manifest);
        }
    }
}
