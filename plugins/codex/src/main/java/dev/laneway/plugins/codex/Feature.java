package dev.laneway.plugins.codex;

import dev.laneway.sdk.SetupException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What lets the model act or read beyond the sandbox, with the operator's accounts. Everybody who is let in could use
 * it, so it is off unless {@code runtimes.codex.features} names it.
 */
enum Feature {
    // "connectors" and "imagegenext" are older names that Codex still reads, and the first outranks the present one.
    APPS("connectors", "enable_mcp_apps"),
    PLUGINS("remote_plugin", "plugin_sharing", "recommended_plugins", "tool_suggest", "skill_mcp_dependency_install"),
    BROWSER_USE("browser_use_external", "browser_use_full_cdp_access", "browser_annotation_api", "in_app_browser"),
    COMPUTER_USE("chronicle", "in_app_local_automation"),
    IMAGE_GENERATION("imagegenext", "image_generation_animation"),
    MEMORIES("memory_tool", "external_agent_memory_import");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> relatedFlags;

    Feature(String... relatedFlags) {
        this.relatedFlags = List.of(relatedFlags);
    }

    static Feature named(String name) {
        return Arrays.stream(values())
                .filter(feature -> feature.flag().equalsIgnoreCase(name.strip().replaceAll("[- ]", "_")))
                .findFirst()
                .orElseThrow(() -> new SetupException("runtimes.codex.features has \"" + name + "\". Choose among "
                        + String.join(
                                ", ", Arrays.stream(values()).map(Feature::flag).toList()) + "."));
    }

    /** Codex's flags, by name. Those related to a feature that is on are left to the home's {@code config.toml}. */
    static Map<String, Boolean> flags(Set<Feature> on) {
        Map<String, Boolean> flags = new HashMap<>();
        for (Feature feature : values()) {
            flags.put(feature.flag(), on.contains(feature));
            if (!on.contains(feature)) {
                feature.relatedFlags.forEach(related -> flags.put(related, false));
            }
        }
        return flags;
    }

    String flag() {
        return name().toLowerCase(Locale.ROOT);
    }
}
