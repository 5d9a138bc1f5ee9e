package dev.laneway.gateway.scaffold;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.PluginJars;
import dev.laneway.core.Setup;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.Installation;
import dev.laneway.sdk.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code laneway plugins new}. */
@Command(name = "new", description = "Write a Maven project for a new plugin, in the directory NAME.")
public final class NewPluginCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec command;

    @Mixin
    CommonOptions options = new CommonOptions();

    @Parameters(paramLabel = "NAME", description = "The plugin's id, such as my-plugin.")
    private String name = "";

    @Option(names = "--kind", required = true, paramLabel = "KIND", description = "One of: ${COMPLETION-CANDIDATES}.")
    private @Nullable PluginKind kind;

    @Override
    public void run() {
        Project project = new Project(name, requireNonNull(kind));
        refuseTakenName(project);
        UsableNames.check(project);
        Path directory = project.writeIn(Path.of("").toAbsolutePath());
        requireNonNull(command).commandLine().getOut().println("""
                Wrote %s. Its README.md says how to try it.

                Once, make the SDK available to Maven:
                  %s

                Then build target/%s-%s.jar:
                  cd %3$s && mvn verify""".formatted(
                        directory, sdkStep(), name, Project.VERSION));
    }

    /** What comes with Laneway outranks a user's jar, so a plugin of the same name would build and never load. */
    private static void refuseTakenName(Project project) {
        boolean builtIn = project.kind() == PluginKind.DROP_STRATEGY
                && Setup.builtInDropStrategies().contains(project.name().toLowerCase(Locale.ROOT));
        boolean local =
                project.kind().extension == Kind.CHANNEL && project.name().equals(Home.LOCAL_CHANNEL);
        if (builtIn || local || isBundled(project)) {
            throw new SetupException("The name " + project.name()
                    + " belongs to a part of Laneway, so the plugin would never be used. Choose another, such as "
                    + (project.kind() == PluginKind.COMMAND ? "my" : "my-") + project.name() + ".");
        }
    }

    private static boolean isBundled(Project project) {
        Provided extension = new Provided(project.kind().extension, project.name());
        return Installation.bundledPlugins().map(PluginJars::list).orElse(List.of()).stream()
                .anyMatch(plugin ->
                        plugin.id().equals(project.name()) || plugin.provides().contains(extension));
    }

    private static String sdkStep() {
        return Installation.bundledPlugins()
                .map(plugins -> plugins.resolveSibling("sdk").resolve("repository"))
                .filter(Files::isDirectory)
                .map(sdk -> "mkdir -p ~/.m2 && cp -R '" + sdk.toString().replace("'", "'\\''") + "' ~/.m2/")
                .orElse("mvn install -DskipTests    (in Laneway's checkout)");
    }
}
