package dev.laneway.gateway.cli;

import static java.util.Objects.requireNonNull;

import dev.laneway.gateway.console.Printable;
import dev.laneway.gateway.home.CommonOptions;
import dev.laneway.gateway.home.Home;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** A command whose result is one JSON object, which it prints as it is or describes to a person. */
abstract class Report implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private CommonOptions options = new CommonOptions();

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    /** A missing node if the command has printed its result by itself. */
    abstract JsonNode gather(Home home);

    /** Called for a failure too. */
    abstract void describe(JsonNode result, Printout out);

    /** What to say on standard error, if this result means that the command failed. */
    Optional<String> failure(JsonNode result) {
        return Optional.empty();
    }

    /** On standard error, so that it is no part of the result. */
    final void progress(String line) {
        requireNonNull(spec).commandLine().getErr().println(line);
    }

    final void printJson(JsonNode value) {
        // JSON lets some control characters through. Spelt out, they are still the same JSON.
        requireNonNull(spec).commandLine().getOut().println(Printable.lines(value.toString()));
    }

    @Override
    public final Integer call() {
        return reportOn(options.home());
    }

    final int reportOn(Home home) {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        JsonNode result = gather(home);
        if (json && !result.isMissingNode()) {
            printJson(result);
        } else {
            describe(result, new Printout(commandLine.getOut()));
        }
        Optional<String> failure = failure(result);
        failure.map(Printable::line).ifPresent(commandLine.getErr()::println);
        return failure.isPresent() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
