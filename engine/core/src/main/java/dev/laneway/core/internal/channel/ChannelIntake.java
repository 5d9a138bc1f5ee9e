package dev.laneway.core.internal.channel;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.channel.SessionKeys;
import dev.laneway.core.internal.extension.PluginCommands;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.shard.Admissions;
import dev.laneway.core.internal.shard.Amendments;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Takes a channel's messages, edits and deletions. Access is checked before commands, filters and downloads. */
@Singleton
final class ChannelIntake {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelIntake.class);
    private static final Admission UNCHANGED = new Admission.Ignored("it changes no message that waits");

    private final Provider<AccessRules> rules;
    private final Pairing pairing;
    private final Revocations revocations;
    private final SessionKeys keys;
    private final Runtimes runtimes;
    private final Admissions admissions;
    private final Amendments amendments;
    private final PluginCommands commands;
    private final TurnedAwayLog turnedAway;

    @Inject
    ChannelIntake(
            Provider<AccessRules> rules,
            Pairing pairing,
            Revocations revocations,
            SessionKeys keys,
            Runtimes runtimes,
            Admissions admissions,
            Amendments amendments,
            PluginCommands commands,
            TurnedAwayLog turnedAway) {
        this.rules = rules;
        this.pairing = pairing;
        this.revocations = revocations;
        this.keys = keys;
        this.runtimes = runtimes;
        this.admissions = admissions;
        this.amendments = amendments;
        this.commands = commands;
        this.turnedAway = turnedAway;
    }

    /** What the platform's menu should list. */
    List<ChatCommand> commands() {
        return commands.menu();
    }

    /** Takes any event that concerns an inbound message. */
    Admission handle(String channel, ChannelEvent event) throws InterruptedException {
        try {
            return switch (event) {
                case InboundMessage message -> receive(channel, message);
                case ChannelEvent.Edited(InboundMessage message) -> edit(channel, message);
                case ChannelEvent.Deleted(String account, String chat, String id) ->
                    delete(new Route(channel, account, chat, null), id);
                case ChannelEvent.SendFailed failed ->
                    throw new IllegalArgumentException("A failed send is for the outbox");
            };
        } catch (StoreException | ExecutionException e) {
            return new Admission.TryLater(String.valueOf(e.getMessage()));
        }
    }

    Admission receive(String channel, InboundMessage message) throws InterruptedException {
        if (!message.isAddressed() && message.album().isEmpty()) {
            return notAddressed(message.route(channel), message);
        }
        Visitor visitor = Visitor.of(channel, message);
        Route route = visitor.route();
        long round = revocations.round();
        try {
            return switch (revocations.accessOf(visitor)) {
                case ADMIN -> admit(visitor, message, true, round);
                case MEMBER -> admit(visitor, message, false, round);
                case CLOSED_GROUP ->
                    ignore(
                            route,
                            message,
                            TurnedAway.Cause.CLOSED_GROUP,
                            "the group is not in channels." + channel + ".groups");
                case STRANGER -> {
                    if (!message.isGroup() && rules.get().offersPairing(route)) {
                        pairing.offer(route, message.sender());
                    }
                    yield ignore(route, message, TurnedAway.Cause.NOT_ALLOWED, "its sender is not let in");
                }
            };
        } catch (StoreException | ExecutionException e) {
            return new Admission.TryLater(String.valueOf(e.getMessage()));
        }
    }

    private Admission admit(Visitor visitor, InboundMessage message, boolean admin, long round)
            throws InterruptedException, ExecutionException {
        Route route = visitor.route();
        String session = SessionKey.forAgent(
                runtimes.bindings().agentOf(route.channel(), message),
                keys.keyOf(route, message.sender(), message.isGroup()));
        // Only one part of an album carries the mention, so the others count as addressed while that one is open.
        if (!message.isAddressed() && !admissions.continuesAlbum(session, message)) {
            return notAddressed(route, message);
        }
        Submission submission = Submission.fromChannel(route.channel(), session, message, admin);
        Runnable checkAgain = revocations.beforeAdmitting(visitor, submission, round);
        return switch (admissions.submit(submission).get()) {
            case Admitted.Stored stored -> {
                checkAgain.run();
                yield new Admission.Accepted();
            }
            case Admitted.Duplicate duplicate -> new Admission.Duplicate();
            case Admitted.Refused(String reason, boolean retryable) ->
                retryable ? new Admission.TryLater(reason) : new Admission.Ignored(reason);
        };
    }

    /** An edit need not be addressed: the message that it changes was. */
    private Admission edit(String channel, InboundMessage message) throws InterruptedException, ExecutionException {
        Message stored = amendments
                .waiting(message.route(channel), message.id())
                .filter(it -> it.sender().id().equals(message.sender().id()))
                .orElse(null);
        if (stored == null) {
            return UNCHANGED;
        }
        AccessRules.Access access = revocations.accessOf(Visitor.of(channel, message));
        if (!access.covers(false)) {
            return new Admission.Ignored("its sender is not let in");
        }
        Submission edit =
                Submission.fromChannel(channel, stored.session(), message, access == AccessRules.Access.ADMIN);
        return amendments.edit(stored, edit) ? new Admission.Accepted() : UNCHANGED;
    }

    /** The platform has decided who may delete, so nobody's access is checked. */
    private Admission delete(Route chat, String id) throws InterruptedException, ExecutionException {
        Optional<Message> stored = amendments.waiting(chat, id);
        return stored.isPresent() && amendments.delete(stored.get(), id) ? new Admission.Accepted() : UNCHANGED;
    }

    private Admission notAddressed(Route route, InboundMessage message) {
        turnedAway.add(route, message.sender(), message.id(), TurnedAway.Cause.NO_MENTION);
        return new Admission.Ignored("it is not addressed to the bot");
    }

    private Admission ignore(Route route, InboundMessage message, TurnedAway.Cause cause, String reason) {
        turnedAway.add(route, message.sender(), message.id(), cause);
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
