package dev.laneway.core.internal.session;

import dev.laneway.core.internal.precedence.PrecedenceChain;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.QueueSettings;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Resolves queue settings for a channel, taking into account the runtime that serves it. */
@Singleton
public final class SessionSettings {
    private final PrecedenceChain chain;
    private final Runtimes runtimes;

    @Inject
    SessionSettings(PrecedenceChain chain, Runtimes runtimes) {
        this.chain = chain;
        this.runtimes = runtimes;
    }

    /**
     * The settings in force.
     *
     * @param runtime null for the channel's own
     */
    public QueueSettings resolve(String channel, @Nullable String runtime, QueueOverride inline, QueueOverride stored) {
        return chain.resolve(
                new Occasion(channel, runtime != null ? runtime : runtimes.forChannel(channel), inline, stored));
    }
}
