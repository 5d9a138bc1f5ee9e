package dev.laneway.core.internal.schema;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.Hocon;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.sdk.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys that {@code reference.conf} files declare, by the rules of {@link dev.laneway.sdk.PluginConfig}. */
public final class Schema {
    public static final String CHANNELS = "channels";

    /** The sections that hold one subsection for each extension. */
    static final List<String> GROUPS = List.of(CHANNELS, "runtimes", "plugins");

    private final Config declared;

    private Schema(Config declared) {
        this.declared = declared;
    }

    /** The keys of the engine and of the program around it. */
    public static Schema of(Config reference) {
        Config declared = reference;
        for (String group : GROUPS) {
            declared =
                    declared.withFallback(ConfigValueFactory.fromMap(Map.of()).atKey(group));
        }
        return new Schema(declared);
    }

    /** Every {@code reference.conf} that this loader sees, merged. */
    public static Config reference(ClassLoader loader) {
        // Libraries' defaults refer to system properties, which must not themselves become valid keys.
        return Hocon.resolve(ConfigFactory.parseResources(loader, "reference.conf"), name -> {
            String value = System.getProperty(name, System.getenv(name));
            return value == null ? null : ConfigValueFactory.fromAnyRef(value);
        });
    }

    /** Adds an extension, with the keys that the reference declares in its own section and no others. */
    public Schema with(String group, String id, Config reference) {
        String path = ConfigUtil.joinPath(group, id);
        ConfigObject own = reference.hasPath(path) ? reference.getObject(path) : ConfigValueFactory.fromMap(Map.of());
        return new Schema(declared.withFallback(own.atPath(path)));
    }

    /**
     * Checks keys and types, and fills in the defaults. Of a section that no extension declares, only the engine's keys
     * are checked: its jar may be broken, or dropped in later.
     */
    public Config apply(Config user) {
        return SchemaWalk.root(declared.root(), user.root()).toConfig();
    }

    /**
     * One warning for each section that no extension declares.
     *
     * @param excused ids that are no typing error although nothing provides them, such as those of broken jars
     * @throws SetupException if such a section's id is near a declared one
     */
    public List<String> undeclaredSections(Config user, Set<String> excused) {
        List<String> warnings = new ArrayList<>();
        for (String group : GROUPS) {
            ConfigObject known = declared.getObject(group);
            Section sections = Section.root(user).section(group);
            for (String id : sections.keys()) {
                if (known.containsKey(id)) {
                    continue;
                }
                Optional<String> meant = Nearest.of(id, SchemaWalk.names(known));
                if (meant.isPresent() && !excused.contains(id)) {
                    throw sections.invalid(
                            id, "is not provided by any plugin. Did you mean " + group + "." + meant.get() + "?");
                }
                ConfigValue engineKeys = known.get(SchemaWalk.ANY);
                if (!(engineKeys instanceof ConfigObject keys
                        && keys.keySet().containsAll(sections.section(id).keys()))) {
                    warnings.add(String.valueOf(sections.invalid(id, "is not provided by any plugin that is loaded.")
                            .getMessage()));
                }
            }
        }
        return warnings;
    }
}
