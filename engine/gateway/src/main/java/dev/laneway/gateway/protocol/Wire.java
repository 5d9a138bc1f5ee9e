package dev.laneway.gateway.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.precedence.QueueSettings;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * How records become the protocol's JSON. A null is left out, since OpenClaw's clients discard frames with one. The
 * names of a record's components are the names on the wire.
 */
public final class Wire {
    static final int EXCERPT_LENGTH = 160;

    /** The token count keeps a frame of tiny values from becoming a tree many times its size. */
    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(32)
                            .maxTokenCount(20_000)
                            .build())
                    .build())
            .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private Wire() {}

    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The protocol's {@code <settings>}. */
    public static JsonNode settings(QueueSettings settings) {
        return JSON.valueToTree(SettingsJson.of(settings));
    }

    /** The protocol's {@code <plugin>}. */
    public static JsonNode plugin(PluginInfo plugin) {
        return JSON.valueToTree(PluginJson.of(plugin));
    }

    static @Nullable String unlessEmpty(String value) {
        return value.isEmpty() ? null : value;
    }

    static @Nullable Long unlessZero(long value) {
        return value == 0 ? null : value;
    }

    static @Nullable Boolean onlyIf(boolean value) {
        return value ? true : null;
    }
}
