package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.channel.ChannelState;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** A channel's values, in a space of the store that is its alone. */
final class StoredChannelState implements ChannelState {
    private final String space;
    private final Store store;
    private final Commits commits;

    StoredChannelState(String channel, Store store, Commits commits) {
        this.space = Keys.join("channel", channel);
        this.store = store;
        this.commits = commits;
    }

    @Override
    public Optional<String> get(String key) {
        return store.value(space, key);
    }

    @Override
    public Map<String, String> withPrefix(String prefix) {
        return store.values(space, prefix, Integer.MAX_VALUE);
    }

    @Override
    public void put(String key, String value) throws IOException, InterruptedException {
        write(new Change.PutValue(space, requireNonNull(key, "key"), requireNonNull(value, "value")));
    }

    @Override
    public void remove(String key) throws IOException, InterruptedException {
        write(new Change.RemoveValue(space, requireNonNull(key, "key")));
    }

    private void write(Change change) throws IOException, InterruptedException {
        try {
            commits.attempt(transaction -> transaction.write(change)).get();
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        }
    }
}
