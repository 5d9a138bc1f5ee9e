package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks a configuration against the keys of the engine and of some plugins. A named instance has the keys of its type.
 *
 * @param engine the {@code reference.conf} of the engine and of the program around it
 */
record DeclaredKeys(Config engine) {
    private static final List<Kind> WITH_INSTANCES = List.of(Kind.CHANNEL, Kind.RUNTIME);

    /** A runtime that declares this key has it off for a named agent, so that many idle agents cost nothing. */
    private static final String PRELOAD = "preload";

    /** The configuration with its defaults. */
    Config apply(List<Plugin> plugins, Config user) {
        Config types = user;
        for (Kind kind : WITH_INSTANCES) {
            for (String id : named(user, kind)) {
                types = types.withoutPath(ConfigUtil.joinPath(kind.group(), id));
            }
        }
        if (!types.equals(user)) {
            // These first, or a fault in a section would be reported again for each instance that inherits it.
            var unused = schema(plugins, types).apply(types);
        }
        return schema(plugins, user).apply(user);
    }

    Schema schema(List<Plugin> plugins, Config user) {
        Schema schema = Schema.of(engine);
        for (Plugin plugin : plugins) {
            schema = plugin.declareIn(schema);
            for (ExtensionType type : plugin.types) {
                schema = withInstances(schema, plugin, type, user);
            }
        }
        return schema;
    }

    /** Whether both give an instance the same settings. The engine's keys in a channel's section are not its plugin's. */
    boolean areAlike(ExtensionInstance instance, Config one, Config other) {
        return ownSettings(instance, one).equals(ownSettings(instance, other));
    }

    private Map<String, Object> ownSettings(ExtensionInstance instance, Config config) {
        Map<String, Object> settings =
                new HashMap<>(section(config, instance.key()).unwrapped());
        if (instance.type().kind() == Kind.CHANNEL) {
            settings.keySet()
                    .removeAll(section(engine, new Provided(Kind.CHANNEL, "*")).keySet());
        }
        return settings;
    }

    private Schema withInstances(Schema schema, Plugin plugin, ExtensionType type, Config user) {
        Provided provided = type.provided();
        String group = provided.kind().group();
        Schema extended = schema;
        for (String id : named(user, provided.kind())) {
            if (!InstanceIds.typeOf(id).equals(provided.id())) {
                continue;
            }
            if (provided.kind() == Kind.CHANNEL && type.given() != null) {
                throw Section.root(user)
                        .section(group)
                        .invalid(id, "cannot be used: the program gave one adapter, which is one account.");
            }
            ConfigObject keys = section(engine, provided).withFallback(section(plugin.reference, provided));
            if (provided.kind() == Kind.RUNTIME && keys.containsKey(PRELOAD)) {
                keys = keys.withValue(PRELOAD, ConfigValueFactory.fromAnyRef(false));
            }
            extended = extended.with(group, id, keys.atPath(ConfigUtil.joinPath(group, id)));
        }
        return extended;
    }

    private static List<String> named(Config user, Kind kind) {
        return !WITH_INSTANCES.contains(kind)
                ? List.of()
                : Section.root(user).section(kind.group()).keys().stream()
                        .filter(id -> InstanceIds.nameOf(id).isPresent())
                        .toList();
    }

    private static ConfigObject section(Config reference, Provided type) {
        String path = ConfigUtil.joinPath(type.kind().group(), type.id());
        return reference.hasPath(path)
                ? reference.getObject(path)
                : ConfigFactory.empty().root();
    }
}
