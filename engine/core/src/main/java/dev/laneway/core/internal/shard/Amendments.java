package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.admission.Preparer;
import dev.laneway.core.internal.admission.Refusal;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Takes a channel's edits and deletions to the shard of the message that they name. Each method blocks until that is stored. */
@Singleton
public final class Amendments {
    private final HeldShards shards;
    private final ShardRouter router;
    private final Store store;
    private final Preparer preparer;

    @Inject
    Amendments(HeldShards shards, ShardRouter router, Store store, Preparer preparer) {
        this.router = router;
        this.shards = shards;
        this.store = store;
        this.preparer = preparer;
    }

    /** The message with this id, if it may still be waiting. */
    public Optional<Message> waiting(Route route, String id) {
        return SeenIds.find(route, id, store)
                .filter(entry -> entry.state() == MessageState.WAITING)
                .map(Entry::message);
    }

    /** Returns whether anything was stored: the new text, or the notice that it was refused. */
    public boolean edit(Message stored, Submission edit) throws InterruptedException, ExecutionException {
        try {
            String words = preparer.wordsOfEdit(edit, !edit.id().equals(stored.id()));
            return change(stored, calls -> calls.edit(stored, edit.id(), edit.isLimited(), words));
        } catch (Refusal refusal) {
            return change(stored, calls -> calls.refuseEdit(stored, refusal.reason()));
        }
    }

    /** Returns whether the message still waited. */
    public boolean delete(Message stored, String id) throws InterruptedException, ExecutionException {
        return change(stored, calls -> calls.delete(stored, id));
    }

    private boolean change(Message stored, Function<ShardCalls, CompletableFuture<Boolean>> call)
            throws InterruptedException, ExecutionException {
        return router.once(shards.indexOf(stored.session()), ShardCalls.class, call)
                .get();
    }
}
