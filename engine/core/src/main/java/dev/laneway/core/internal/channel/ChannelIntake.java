package dev.laneway.core.internal.channel;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.channel.SessionKeys;
import dev.laneway.core.internal.shard.Admissions;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Takes a channel's messages. Access is checked before anything else: before commands, and before any download. */
@Singleton
final class ChannelIntake {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelIntake.class);

    private final Provider<AccessRules> rules;
    private final Pairing pairing;
    private final SessionKeys keys;
    private final Admissions admissions;
    private final Shards shards;

    @Inject
    ChannelIntake(
            Provider<AccessRules> rules, Pairing pairing, SessionKeys keys, Admissions admissions, Shards shards) {
        this.rules = rules;
        this.pairing = pairing;
        this.keys = keys;
        this.admissions = admissions;
        this.shards = shards;
    }

    Admission receive(String channel, InboundMessage message) throws InterruptedException {
        if (!message.isAddressed() && message.album().isEmpty()) {
            return new Admission.Ignored("it is not addressed to the bot");
        }
        Route route = message.route(channel);
        try {
            return switch (rules.get()
                    .of(
                            channel,
                            message,
                            () -> pairing.isMember(channel, message.sender().id()))) {
                case ADMIN -> admit(route, message, true);
                case MEMBER -> admit(route, message, false);
                case CLOSED_GROUP -> ignore(route, message, "the group is not in channels." + channel + ".groups");
                case STRANGER -> {
                    if (!message.isGroup()) {
                        pairing.offer(route, message.sender());
                    }
                    yield ignore(route, message, "its sender is not let in");
                }
            };
        } catch (StoreException | ExecutionException e) {
            return new Admission.TryLater(String.valueOf(e.getMessage()));
        }
    }

    private Admission admit(Route route, InboundMessage message, boolean admin)
            throws InterruptedException, ExecutionException {
        String session = keys.keyOf(route, message.sender(), message.isGroup());
        if (!message.isAddressed() && !hasAlbum(session, message)) {
            return new Admission.Ignored("it is not addressed to the bot");
        }
        return switch (admissions
                .submit(Submission.fromChannel(route.channel(), session, message, admin))
                .get()) {
            case Admitted.Stored stored -> new Admission.Accepted();
            case Admitted.Duplicate duplicate -> new Admission.Duplicate();
            case Admitted.Refused(String reason, boolean retryable) ->
                retryable ? new Admission.TryLater(reason) : new Admission.Ignored(reason);
        };
    }

    /** Only one part of an album carries the mention, so the others count as addressed while that one is open. */
    private boolean hasAlbum(String session, InboundMessage part) {
        return shards.session(session).stream()
                .flatMap(view -> view.open().stream())
                .anyMatch(status -> part.sender().equals(status.message().sender())
                        && part.album()
                                .orElseThrow()
                                .equals(status.message().content().album()));
    }

    private static Admission ignore(Route route, InboundMessage message, String reason) {
        // At the default level for what was meant for the bot, since that is how an operator learns a group's id.
        LOG.atLevel(message.isAddressed() ? Level.INFO : Level.DEBUG)
                .log(
                        "Ignored a message from {} in the chat {} on {}: {}",
                        Excerpts.oneLine(message.sender().id(), 64),
                        Excerpts.oneLine(route.chat(), 64),
                        route.channel(),
                        reason);
        return new Admission.Ignored(reason);
    }
}
