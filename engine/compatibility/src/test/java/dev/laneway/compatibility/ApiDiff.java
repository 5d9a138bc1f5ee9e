package dev.laneway.compatibility;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what could break code that was written against an older jar. */
final class ApiDiff {
    /** The member of a change that concerns a class as a whole. */
    static final String WHOLE_CLASS = "";

    record Change(String type, String member, String what) {
        @Override
        public String toString() {
            return type + " " + member + ": " + what;
        }
    }

    private ApiDiff() {}

    /** The loader is one that has the classes of the newer jar. */
    static List<Change> between(Path older, Path newer, ClassLoader after) throws IOException, ClassNotFoundException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(List.of(older.toString()));
        options.setNewClassPath(List.of(newer.toString()));
        List<Change> changes = new ArrayList<>();
        try (URLClassLoader before = new JarFirstLoader(older)) {
            for (JApiClass type : new JarArchiveComparator(options).compare(archive(older), archive(newer))) {
                if (type.getChangeStatus() == JApiChangeStatus.NEW) {
                    continue;
                }
                String name = type.getFullyQualifiedName();
                collect(changes, name, WHOLE_CLASS, type);
                collect(changes, name, WHOLE_CLASS, type.getSuperclass());
                type.getInterfaces().forEach(parent -> collect(changes, name, WHOLE_CLASS, parent));
                type.getConstructors().forEach(constructor -> collect(changes, name, "<init>", constructor));
                type.getMethods().forEach(method -> collect(changes, name, method.getName(), method));
                type.getFields().forEach(field -> collect(changes, name, field.getName(), field));
                if (type.getChangeStatus() != JApiChangeStatus.REMOVED) {
                    compareShapes(changes, before.loadClass(name), after.loadClass(name));
                }
            }
        }
        return changes;
    }

    private static JApiCmpArchive archive(Path jar) {
        return new JApiCmpArchive(jar.toFile(), "1");
    }

    private static void collect(List<Change> changes, String type, String member, JApiCompatibility element) {
        element.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .map(JApiCompatibilityChange::getType)
                .map(JApiCompatibilityChangeType::name)
                .forEach(what -> changes.add(new Change(type, member, what)));
    }

    /** What japicmp lets pass: an exhaustive switch fails on a new case, and a record pattern goes by position. */
    private static void compareShapes(List<Change> changes, Class<?> before, Class<?> after) {
        if (!cases(before).equals(cases(after))) {
            changes.add(new Change(before.getName(), WHOLE_CLASS, "CASES_CHANGED"));
        }
        List<String> kept = components(before);
        if (!components(after).stream().limit(kept.size()).toList().equals(kept)) {
            changes.add(new Change(before.getName(), WHOLE_CLASS, "COMPONENTS_MOVED"));
        }
    }

    private static Set<String> cases(Class<?> type) {
        Stream<String> cases = type.isEnum()
                ? Arrays.stream(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name())
                : type.isSealed() ? Arrays.stream(type.getPermittedSubclasses()).map(Class::getName) : Stream.empty();
        return new TreeSet<>(cases.toList());
    }

    private static List<String> components(Class<?> type) {
        return type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(component -> component.getName())
                        .toList()
                : List.of();
    }
}
