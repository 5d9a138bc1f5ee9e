package dev.laneway.gateway.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class ProjectTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "CHANNEL, notes",
        "RUNTIME, 3rd.Party_agent",
        "DROP_STRATEGY, class",
        "WEBHOOK, my.hook",
        "FILTER, my.filter",
        "TOOL, word-count",
        "COMMAND, greet",
        "LISTENER, runs"
    })
    void eachKindCompilesWithItsTests(PluginKind kind, String name) {
        Project project = new Project(name, kind);
        Path root = project.writeIn(directory);
        String[] arguments = Stream.concat(
                        Stream.of("--release", "21", "-proc:none", "-d", directory.toString()),
                        project.files().keySet().stream()
                                .filter(path -> path.endsWith(".java"))
                                .map(path -> root.resolve(path).toString()))
                .toArray(String[]::new);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments);

        assertThat(status).as("%s", errors).isZero();
        assertThat(String.join("", project.files().values())).doesNotContain("%%", "#parse", "${artifactId}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "my plugin", "../up", "a/b", ".hidden", "-x", "naïve", "a\"b", "${version}"})
    void aBadNameIsRefusedWithTheRule(String name) {
        assertThatThrownBy(() -> new Project(name, PluginKind.CHANNEL))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("up to 64 letters");
    }

    @ParameterizedTest
    @CsvSource({"COMMAND, greet, my-command", "COMMAND, halt, stop", "COMMAND, go, Go", "TOOL, my_tool-2, my.tool"})
    void aNameThatTheEngineWouldNotLoadIsRefused(PluginKind kind, String usable, String unusable) {
        UsableNames.check(new Project(usable, kind));
        assertThatThrownBy(() -> UsableNames.check(new Project(unusable, kind)))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(unusable, "cannot be a");
    }

    /** Maven reads the archetype's descriptor, and this class does not. */
    @ParameterizedTest
    @EnumSource
    void theArchetypeListsTheSameFiles(PluginKind kind) throws Exception {
        Document descriptor = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(Project.class
                        .getResource("/META-INF/maven/archetype-metadata.xml")
                        .toString());
        XPath xpath = XPathFactory.newInstance().newXPath();
        String includes = "//fileSet[@includeCondition = \"#if($kind == '%s')true#end\"]".formatted(kind);
        assertThat(xpath.evaluate("//validationRegex", descriptor).split("\\|", -1))
                .contains(kind.toString());
        assertThat(xpath.evaluateExpression(includes, descriptor, XPathNodes.class))
                .map(set -> set.getTextContent().strip().replaceAll("\\s+", "/"))
                .containsExactly(
                        "src/main/java/" + kind.className + ".java",
                        "src/test/java/" + kind.className + "*.java",
                        "src/main/resources/META-INF/services/*."
                                + kind.extension.type().getSimpleName());
    }

    @Test
    void theSmallestChannelIsUnderFiftyLines() {
        String source = new Project("notes", PluginKind.CHANNEL)
                .files()
                .get("src/main/java/com/example/notes/FolderChannel.java");
        assertThat(source.lines()).hasSizeLessThan(50);
    }

    @Test
    void anExistingDirectoryIsLeftAlone() throws IOException {
        Path own = Files.writeString(
                Files.createDirectory(directory.resolve("notes")).resolve("pom.xml"), "mine");
        assertThatThrownBy(() -> new Project("notes", PluginKind.CHANNEL).writeIn(directory))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("notes already exists");
        assertThat(own).hasContent("mine");
        assertThat(own.resolveSibling("src")).doesNotExist();
    }

    @Test
    void theTutorialShowsOnlyCodeThatIsGenerated() throws IOException {
        String generated = Arrays.stream(PluginKind.values())
                .flatMap(kind -> new Project("notes", kind).files().values().stream())
                .collect(Collectors.joining());
        List<String> shown = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/plugins/tutorial.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(shown).isNotEmpty().allSatisfy(block -> assertThat(generated).contains(block));
    }
}
