package dev.laneway.core.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;

/**
 * Runs the online checks side by side. Only an extension that has a check is built for it: any other was not written to
 * have a second instance beside a running gateway's.
 */
final class OnlineChecks {
    private final Config config;
    private final Duration buildLimit;
    private final Duration checkLimit;

    OnlineChecks(Config config, Duration buildLimit, Duration checkLimit) {
        this.config = config;
        this.buildLimit = buildLimit;
        this.checkLimit = checkLimit;
    }

    /** Runtimes first, and each kind by id. */
    List<CheckOutcome> run(List<Plugin> plugins, Predicate<Declaration> inUse) {
        List<CompletableFuture<CheckOutcome>> started = plugins.stream()
                .flatMap(plugin -> plugin.declarations().stream()
                        .filter(inUse)
                        .filter(it -> it.provided().kind() == Kind.RUNTIME
                                || it.provided().kind() == Kind.CHANNEL)
                        .map(declaration -> start(plugin, declaration)))
                .toList();
        return started.stream()
                .map(CompletableFuture::join)
                .sorted(Comparator.comparing((CheckOutcome it) -> it.extension().kind() != Kind.RUNTIME)
                        .thenComparing(it -> it.extension().id()))
                .toList();
    }

    private CompletableFuture<CheckOutcome> start(Plugin plugin, Declaration declaration) {
        Provided provided = declaration.provided();
        if (!OnlineCheck.class.isAssignableFrom(declaration.type())) {
            return CompletableFuture.completedFuture(new CheckOutcome.Unchecked(provided));
        }
        plugin.build(declaration::equals, config, buildLimit);
        BuiltExtension<?> built = plugin.built().get(provided);
        if (built == null) {
            return CompletableFuture.completedFuture(new CheckOutcome.Broken(provided, plugin.problemOf(provided)));
        }
        return CompletableFuture.supplyAsync(
                () -> check(declaration, built.as(OnlineCheck.class)), Thread.ofVirtual()::start);
    }

    private CheckOutcome check(Declaration declaration, Extension<OnlineCheck> extension) {
        Provided provided = declaration.provided();
        try {
            // Copied within the limit, since the list is the plugin's code too.
            List<CheckResult> results = TimedCall.run(
                    extension.plugin(),
                    declaration.type().getClassLoader(),
                    checkLimit,
                    () -> extension.call(check -> List.copyOf(check.checkOnline())),
                    late -> {});
            return results.isEmpty()
                    ? new CheckOutcome.Unchecked(provided)
                    : new CheckOutcome.Checked(provided, results);
        } catch (ExecutionException failure) {
            return new CheckOutcome.Broken(provided, TimedCall.describe(failure));
        }
    }
}
