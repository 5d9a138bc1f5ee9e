package dev.laneway.gateway.openclaw;

import static java.util.Objects.requireNonNull;

import dev.laneway.gateway.console.Printable;
import dev.laneway.gateway.home.CommonOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code laneway import}. */
@Command(
        name = "import",
        description = "Translate another program's configuration.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = ImportCommand.OpenClaw.class)
public final class ImportCommand {
    @Mixin
    CommonOptions options = new CommonOptions();

    @Command(
            name = "openclaw",
            description = "Print OpenClaw's configuration as Laneway's, and list on standard error what was left out.")
    static final class OpenClaw implements Callable<Integer> {
        @Spec
        private @Nullable CommandSpec spec;

        @Mixin
        CommonOptions options = new CommonOptions();

        @Parameters(paramLabel = "FILE", description = "OpenClaw's file, usually ~/.openclaw/openclaw.json.")
        private @Nullable Path file;

        @Override
        public Integer call() {
            CommandLine command = requireNonNull(spec).commandLine();
            Translation translation = Translation.of(requireNonNull(file));
            command.getOut().print(translation.text());
            command.getOut().flush();

            PrintWriter err = command.getErr();
            if (!translation.leftOut().isEmpty()) {
                err.println("Left out:");
                translation.leftOut().forEach(line -> err.println("  " + Printable.line(line)));
            }
            translation.remarks().forEach(remark -> err.println(Printable.line(remark)));
            err.println(
                    "Pairings, stored logins, cron jobs and workspace files are not in that file, and were not carried"
                            + " over.\nThe result may hold secrets. Save it as laneway.json5 in the home, with mode 600, and run"
                            + " laneway doctor.");
            return ExitCode.OK;
        }
    }
}
