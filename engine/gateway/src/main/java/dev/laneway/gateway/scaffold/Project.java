package dev.laneway.gateway.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** The files that Maven would generate from the archetype, without Maven. */
record Project(String name, PluginKind kind) {
    static final String VERSION = "0.1.0";

    private static final String GROUP = "com.example";
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Pattern INCLUSION = Pattern.compile("#parse\\(\"(.+)\"\\)\\s*");

    Project {
        if (!NAME.matcher(name).matches()) {
            throw new SetupException("\"" + name + "\" cannot be a plugin's name. A name is up to 64 letters, digits,"
                    + " dots, dashes and underscores, and begins with a letter or digit: my-plugin, for example.");
        }
    }

    String javaPackage() {
        String word = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
        return GROUP + "." + (SourceVersion.isName(word) ? word : "_" + word);
    }

    /** The content of each file, by its path within the project. */
    Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        for (String path : List.of(
                "pom.xml",
                "README.md",
                "src/main/resources/reference.conf",
                "src/main/resources/META-INF/services/" + kind.extension.type().getName(),
                "src/main/java/" + kind.className + ".java",
                "src/test/java/" + kind.className + "Test.java",
                "src/test/java/" + kind.className + "IT.java")) {
            files.put(
                    path.replace("/java/", "/java/" + javaPackage().replace('.', '/') + "/"),
                    render("/archetype-resources/" + path));
        }
        return files;
    }

    /** Makes a directory with the project's name in the parent. Nothing that exists is touched. */
    Path writeIn(Path parent) {
        Path directory = parent.resolve(name);
        Map<String, String> files = files();
        try {
            Files.createDirectory(directory);
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = directory.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.writeString(path, file.getValue());
            }
            return directory;
        } catch (FileAlreadyExistsException e) {
            throw new SetupException(directory + " already exists. Choose another name, or move it away.", e);
        } catch (AccessDeniedException e) {
            throw new SetupException("No permission to write " + directory + ".", e);
        } catch (IOException e) {
            throw new SetupException("Cannot write " + directory + ": " + e.getMessage(), e);
        }
    }

    private String render(String template) {
        Map<String, String> values = Map.of(
                "groupId", GROUP,
                "artifactId", name,
                "version", VERSION,
                "package", javaPackage(),
                "kind", kind.toString());
        String text = REFERENCE
                .matcher(read(template))
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
        Matcher inclusion = INCLUSION.matcher(text);
        return inclusion.matches() ? render(inclusion.group(1)) : text;
    }

    private static String read(String template) {
        try (InputStream in = requireNonNull(Project.class.getResourceAsStream(template), template)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
