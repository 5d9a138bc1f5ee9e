package dev.laneway.core.internal.conversation;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** Deletes what runtimes keep of conversations on this machine. In a cluster, a conversation may have run on any node. */
@Singleton
final class RuntimeCopies implements CopyCalls {
    private final Extensions extensions;
    private final Deadlines deadlines;

    /** By conversation: when the run that was at work as it ended is over. Until then the agent may write to its files. */
    private final Map<String, CompletableFuture<?>> inUse = new ConcurrentHashMap<>();

    @Inject
    RuntimeCopies(Extensions extensions, Deadlines deadlines) {
        this.extensions = extensions;
        this.deadlines = deadlines;
    }

    void useUntil(String conversation, CompletableFuture<?> over) {
        inUse.put(conversation, over);
        var unused = over.thenRun(() -> inUse.remove(conversation, over));
    }

    boolean isInUse(String space) {
        CompletableFuture<?> over = inUse.get(conversationOf(space));
        return over != null && !over.isDone();
    }

    void awaitUses() {
        List.copyOf(inUse.values()).forEach(CompletableFuture::join);
    }

    /** Blocks. */
    @Override
    public CompletableFuture<Told> forget(String space, Map<String, String> values, boolean mayGiveUp) {
        Optional.ofNullable(inUse.get(conversationOf(space))).ifPresent(CompletableFuture::join);
        return CompletableFuture.completedFuture(tell(space, values, mayGiveUp));
    }

    /** Blocks. */
    @Override
    public CompletableFuture<List<String>> rewrite(String database) {
        try {
            SqliteFiles.rewrite(Path.of(database));
            return CompletableFuture.completedFuture(List.of());
        } catch (SQLException e) {
            return CompletableFuture.completedFuture(List.of(textLeftIn(database, e)));
        }
    }

    static String textLeftIn(String database, Throwable cause) {
        return "Deleted text may be left in " + database + ": " + cause.getMessage() + ".";
    }

    static Told failed(String space, Throwable cause) {
        return new Told(
                false,
                List.of(),
                List.of("The runtime " + runtimeOf(space)
                        + " could not delete its copy of a conversation, and is asked again each hour: "
                        + Excerpts.oneLine(String.valueOf(cause), 300)));
    }

    private Told tell(String space, Map<String, String> values, boolean mayGiveUp) {
        String id = runtimeOf(space);
        Extensions.Pinned<AgentRuntime> pinned = extensions.runtime(id).orElse(null);
        if (pinned == null) {
            String warning =
                    "The runtime " + id + " is no longer in use, so any files that it kept of a conversation stay.";
            return new Told(mayGiveUp, List.of(), mayGiveUp ? List.of(warning) : List.of());
        }
        try {
            ForgettingRuntime.Leftovers left = pinned.extension().is(ForgettingRuntime.class)
                    ? deadlines
                            .start(
                                    "Forgetting a conversation",
                                    ForgettingRuntime.TIME_LIMIT,
                                    () -> pinned.extension()
                                            .call(runtime -> requireNonNull(
                                                    ((ForgettingRuntime) runtime)
                                                            .forget(conversationOf(space), Map.copyOf(values)),
                                                    "it returned null")))
                            .join()
                    : ForgettingRuntime.Leftovers.NONE;
            return new Told(
                    true,
                    left.databases().stream()
                            .map(file -> file.toAbsolutePath().toString())
                            .toList(),
                    left.warnings());
        } catch (CompletionException e) {
            return failed(space, requireNonNull(e.getCause()));
        } finally {
            pinned.pin().close();
        }
    }

    private static String conversationOf(String space) {
        return Keys.split(space).get(1);
    }

    private static String runtimeOf(String space) {
        return space.split(":", 3)[2];
    }
}
