package dev.laneway.core.internal.plugin;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.sdk.check.CheckResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * Runs the checks of one kind side by side. Only an extension that has a check is built for it: any other was not written to
 * have a second instance beside a running gateway's.
 */
final class OnlineChecks {
    private final CheckKind kind;
    private final Config config;
    private final Duration buildLimit;
    private final Duration checkLimit;

    OnlineChecks(CheckKind kind, Config config, Duration buildLimit, Duration checkLimit) {
        this.kind = kind;
        this.config = config;
        this.buildLimit = buildLimit;
        this.checkLimit = checkLimit;
    }

    /** Runtimes first, and each kind by id. */
    List<CheckOutcome> run(List<Plugin> plugins, RequiredExtensions inUse) {
        List<CompletableFuture<CheckOutcome>> started = plugins.stream()
                .flatMap(plugin -> plugin.types.stream()
                        .filter(it -> it.provided().kind() == Kind.RUNTIME
                                || it.provided().kind() == Kind.CHANNEL)
                        .flatMap(type ->
                                inUse.instancesOf(type).stream().map(instance -> start(plugin, type, instance))))
                .toList();
        return started.stream()
                .map(CompletableFuture::join)
                .sorted(Comparator.comparing((CheckOutcome it) -> it.extension().kind() != Kind.RUNTIME)
                        .thenComparing(it -> it.extension().id()))
                .toList();
    }

    private CompletableFuture<CheckOutcome> start(Plugin plugin, ExtensionType type, ExtensionInstance instance) {
        Provided provided = instance.key();
        if (!kind.capability.isAssignableFrom(type.implementation())) {
            return CompletableFuture.completedFuture(new CheckOutcome.Unchecked(provided));
        }
        plugin.build(type, instance, config, buildLimit);
        BuiltExtension<?> built = plugin.built.get(provided);
        if (built == null) {
            return CompletableFuture.completedFuture(
                    new CheckOutcome.Broken(provided, requireNonNull(plugin.problems.get(provided))));
        }
        return CompletableFuture.supplyAsync(
                () -> check(provided, type, built.as(kind.capability)), Thread.ofVirtual()::start);
    }

    private CheckOutcome check(Provided provided, ExtensionType type, Extension<?> extension) {
        try {
            // Copied within the limit, since the list is the plugin's code too.
            List<CheckResult> results = TimedCall.run(
                    extension.plugin(),
                    type.implementation().getClassLoader(),
                    checkLimit,
                    () -> extension.call(check -> List.copyOf(kind.run(check))),
                    late -> {});
            return results.isEmpty()
                    ? new CheckOutcome.Unchecked(provided)
                    : new CheckOutcome.Checked(provided, results);
        } catch (ExecutionException failure) {
            return new CheckOutcome.Broken(provided, TimedCall.describe(failure));
        }
    }
}
