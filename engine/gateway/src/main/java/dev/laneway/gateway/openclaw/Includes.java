package dev.laneway.gateway.openclaw;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.SetupException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads OpenClaw's file with all that it names in {@code $include}. To skip one could be to skip a restriction. */
final class Includes {
    private static final String KEY = "$include";
    private static final int MAX_DEPTH = 10;
    private static final int MAX_FILES = 200;

    private int files;

    private Includes() {}

    static ConfigObject read(Path file) {
        if (new Includes().read(file, 0) instanceof ConfigObject root && !root.isEmpty()) {
            return root;
        }
        throw new SetupException(file + ": the file has no settings, so there is nothing to import.");
    }

    private ConfigValue read(Path file, int depth) {
        if (depth > MAX_DEPTH || ++files > MAX_FILES) {
            throw new SetupException("%s: %s goes round in a circle, more than %d deep, or to more than %d files."
                    .formatted(file, KEY, MAX_DEPTH, MAX_FILES));
        }
        return resolve(ConfigFile.readVerbatim(file), file, depth);
    }

    private ConfigValue resolve(ConfigValue value, Path file, int depth) {
        if (value instanceof ConfigList list) {
            return like(
                    value, list.stream().map(each -> resolve(each, file, depth)).toList());
        }
        if (!(value instanceof ConfigObject section)) {
            return value;
        }
        Map<String, ConfigValue> own = new HashMap<>();
        section.withoutKey(KEY).forEach((name, child) -> own.put(name, resolve(child, file, depth)));
        List<ConfigValue> layers = new ArrayList<>();
        ConfigValue named = section.get(KEY);
        if (named != null) {
            for (ConfigValue name : named instanceof ConfigList names ? names : List.of(named)) {
                layers.add(read(beside(file, name), depth + 1));
            }
        }
        if (layers.isEmpty() || !own.isEmpty()) {
            layers.add(like(section, own));
        }
        return layers.stream().reduce(Includes::merge).orElseThrow();
    }

    /** As OpenClaw merges: sections key by key, lists end to end, and otherwise the later value wins. */
    private static ConfigValue merge(ConfigValue earlier, ConfigValue later) {
        if (earlier instanceof ConfigList first && later instanceof ConfigList second) {
            return like(later, Stream.concat(first.stream(), second.stream()).toList());
        }
        if (earlier instanceof ConfigObject first && later instanceof ConfigObject second) {
            Map<String, ConfigValue> members = new HashMap<>(first);
            second.forEach((name, child) -> members.merge(name, child, Includes::merge));
            return like(later, members);
        }
        return later;
    }

    private static Path beside(Path file, ConfigValue name) {
        String problem = name.origin().description() + ": " + KEY + " must name a file, or list files.";
        if (!(name.unwrapped() instanceof String text)) {
            throw new SetupException(problem);
        }
        try {
            return file.resolveSibling(text).normalize();
        } catch (InvalidPathException impossible) {
            throw new SetupException(problem, impossible);
        }
    }

    private static ConfigValue like(ConfigValue original, Object content) {
        return ConfigValueFactory.fromAnyRef(content).withOrigin(original.origin());
    }
}
