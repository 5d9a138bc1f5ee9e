package dev.laneway.core.internal.session;

import dev.laneway.core.internal.config.InstanceIds;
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
     * @param runtime as a message stores it; null for the channel's own
     */
    public QueueSettings resolve(String channel, @Nullable String runtime, QueueOverride inline, QueueOverride stored) {
        return chain.resolve(new Occasion(
                InstanceIds.typeOf(channel), InstanceIds.typeOf(runtimes.resolve(runtime, channel)), inline, stored));
    }

    /** As the other, with the agent that the session belongs to. */
    public QueueSettings resolve(
            String session, String channel, @Nullable String runtime, QueueOverride inline, QueueOverride stored) {
        return resolve(channel, runtimes.toStore(session, runtime), inline, stored);
    }
}
