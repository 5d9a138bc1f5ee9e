package dev.laneway.core.internal.admission;

import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.queue.BuiltInDropStrategy;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import dev.laneway.sdk.queue.QueuedMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks drop strategies for verdicts. No verdict means that the oldest message is summarized. */
@Singleton
public final class DropStrategies {
    private static final Logger LOG = LoggerFactory.getLogger(DropStrategies.class);

    private final Extensions extensions;
    private final Deadlines deadlines;

    /** Calls that ran out of time and have still not returned, by strategy. Asking again would only pile them up. */
    private final Map<String, CompletableFuture<Void>> hanging = new ConcurrentHashMap<>();

    @Inject
    DropStrategies(Extensions extensions, Deadlines deadlines) {
        this.extensions = extensions;
        this.deadlines = deadlines;
    }

    List<String> ids() {
        return ids(extensions);
    }

    /** The built-in ones, then those of plugins. */
    public static List<String> ids(Extensions extensions) {
        return Stream.concat(
                        Arrays.stream(BuiltInDropStrategy.values()).map(BuiltInDropStrategy::id),
                        extensions.dropStrategyIds().stream().sorted())
                .distinct()
                .toList();
    }

    /** The id as its strategy spells it. */
    public Optional<String> find(String typed) {
        return ids().stream().filter(typed::equalsIgnoreCase).findFirst();
    }

    /** Never blocks and never fails. The result is already complete unless a plugin is being asked. */
    CompletableFuture<Optional<DropVerdict>> ask(String id, Overflow overflow) {
        Optional<BuiltInDropStrategy> builtIn = BuiltInDropStrategy.named(id);
        if (builtIn.isPresent()) {
            return CompletableFuture.completedFuture(builtIn.map(strategy -> strategy.choose(overflow)));
        }
        if (hanging.containsKey(id)) {
            return CompletableFuture.completedFuture(noVerdict(id, "has not returned from an earlier call"));
        }
        Extensions.Pinned<DropStrategy> pinned =
                find(id).flatMap(extensions::dropStrategy).orElse(null);
        if (pinned == null) {
            return CompletableFuture.completedFuture(noVerdict(id, "is provided by no plugin"));
        }
        String name = id + " of the plugin " + pinned.extension().plugin();
        CompletableFuture<Void> returned = new CompletableFuture<>();
        return deadlines
                .start("choosing", DropStrategy.TIME_LIMIT, () -> {
                    try {
                        return own(pinned.extension().call(strategy -> strategy.choose(overflow)), overflow);
                    } finally {
                        pinned.pin().close();
                        returned.complete(null);
                    }
                })
                .handle((verdict, failure) -> {
                    if (!returned.isDone() && hanging.putIfAbsent(id, returned) == null) {
                        CompletableFuture<Void> unused = returned.thenRun(() -> hanging.remove(id));
                    }
                    return failure == null ? Optional.of(verdict) : noVerdict(name, "failed (" + failure + ")");
                });
    }

    /** The verdict on the engine's own object for its victim, so that no plugin code can run on the commit loop. */
    private static DropVerdict own(DropVerdict verdict, Overflow overflow) {
        return switch (verdict) {
            case DropVerdict.Summarize(QueuedMessage victim) -> new DropVerdict.Summarize(candidate(victim, overflow));
            case DropVerdict.Drop(QueuedMessage victim) -> new DropVerdict.Drop(candidate(victim, overflow));
            case DropVerdict.Reject reject -> reject;
        };
    }

    private static QueuedMessage candidate(QueuedMessage victim, Overflow overflow) {
        long number = victim.number();
        return Stream.concat(overflow.waiting().stream(), Stream.of(overflow.incoming()))
                .filter(candidate -> candidate.number() == number)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it named no valid victim"));
    }

    private static Optional<DropVerdict> noVerdict(String strategy, String problem) {
        LOG.warn("The drop strategy {} {}, so summarize applies", strategy, problem);
        return Optional.empty();
    }
}
