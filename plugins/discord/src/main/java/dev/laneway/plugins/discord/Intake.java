package dev.laneway.plugins.discord;

import dev.laneway.plugins.discord.StoredEvent.Kind;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.dv8tion.jda.api.exceptions.ParsingException;
import net.dv8tion.jda.api.utils.data.DataObject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts each channel's events into the inbox, in order.
 *
 * <p>Discord has no acknowledgement and replays events only within a session, so the cursors stand in for one: a cursor
 * passes a message only once it is stored, and each new session first fetches what lies past the cursors.
 */
final class Intake {
    /** Past this many waiting messages, a channel's further ones are left on Discord and fetched later. */
    static final int MAX_BACKLOG = 200;

    private static final int REMEMBERED_IDS = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

    private final ChannelContext context;
    private final String account;
    private final Gateway gateway;
    private final Cursors cursors;
    private final Directory directory;
    private final MessageReader reader;
    private final Interactions interactions;
    private final ChannelLines lines = new ChannelLines(this::failed);
    private final EarlyCommands earlyCommands = new EarlyCommands(this::failed);
    private final Set<String> overflowed = ConcurrentHashMap.newKeySet();
    private final SequencedSet<Long> recentIds = new LinkedHashSet<>();

    Intake(ChannelContext context, String account, DiscordRest rest, Gateway gateway, Cursors cursors) {
        this.context = context;
        this.account = account;
        this.gateway = gateway;
        this.cursors = cursors;
        this.directory = new Directory(rest);
        this.reader = new MessageReader(rest);
        this.interactions = new Interactions(rest);
    }

    /** Called on the socket's thread, and never blocks it. */
    void onEvent(String type, DataObject payload) {
        try {
            switch (type) {
                case "READY" -> onNewSession();
                case "MESSAGE_CREATE" -> RawMessage.of(payload).ifPresent(this::onMessage);
                case "MESSAGE_UPDATE" -> onUpdate(payload);
                case "MESSAGE_DELETE", "MESSAGE_DELETE_BULK" -> onChange(Kind.DELETION, payload);
                case "INTERACTION_CREATE" -> onInteraction(payload);
                default -> {}
            }
        } catch (ParsingException | NumberFormatException e) {
            LOG.warn("Skipped a malformed Discord {} event: {}", type, e.getMessage());
        }
    }

    void close() throws InterruptedException {
        try {
            lines.close();
        } finally {
            earlyCommands.close();
        }
    }

    // This precedes the session's messages, so in every line the missed ones come first.
    private void onNewSession() {
        Set<String> channels = new HashSet<>(lines.busyChannels());
        channels.addAll(cursors.channels());
        channels.forEach(channelId -> lines.add(channelId, () -> catchUp(channelId)));
    }

    private void onMessage(RawMessage message) {
        String channelId = message.channelId();
        boolean direct = message.json().isNull("guild_id");
        ChannelLines.Step step = () -> handOver(message, direct);
        if (mayPass(message)) {
            step = earlyCommands.add(channelId, () -> settleEarly(message, direct), step);
        }
        if (lines.backlog(channelId) < MAX_BACKLOG || cursors.get(channelId).isEmpty()) {
            lines.add(channelId, step);
        } else if (overflowed.add(channelId)) {
            lines.add(channelId, () -> {
                overflowed.remove(channelId);
                catchUp(channelId);
            });
        }
    }

    // An update also comes when a link's preview is ready, or a message is pinned.
    private void onUpdate(DataObject message) {
        if (!message.isNull("edited_timestamp") && MessageReader.isFromAPerson(message)) {
            onChange(Kind.EDIT, message);
        }
    }

    // Without a cursor, the engine has no message of that channel that could still be waiting.
    private void onChange(Kind kind, DataObject change) {
        String channelId = change.getString("channel_id");
        if (lines.backlog(channelId) < 2 * MAX_BACKLOG) {
            lines.add(channelId, () -> {
                if (cursors.get(channelId).isPresent()) {
                    Optional<Place> place = place(channelId, change.isNull("guild_id"));
                    if (place.isPresent()) {
                        store(event(kind, place.get(), change));
                    }
                }
            });
        }
    }

    private void onInteraction(DataObject interaction) {
        if (!Interactions.isCommandOrPress(interaction)) {
            return;
        }
        Place place = Place.of(interaction.getObject("channel"), interaction.getString("guild_id", null));
        StoredEvent event = event(Kind.INTERACTION, place, Interactions.withoutToken(interaction));
        InboundMessage command = reader.interaction(event);
        Runnable confirm = interactions.acknowledge(interaction);
        String channelId = interaction.getString("channel_id");
        ChannelLines.Step inTurn = () -> {
            store(event);
            confirm.run();
        };
        ChannelLines.Step early = () -> {
            Handover.settle(context, command);
            confirm.run();
        };
        lines.add(channelId, Handover.mayPass(context, command) ? earlyCommands.add(channelId, early, inTurn) : inTurn);
    }

    // Looking up the true place may block, and whether the channel is a thread makes no difference here.
    private boolean mayPass(RawMessage message) {
        Place place = new Place(message.json().getString("guild_id", null), message.channelId(), null);
        try {
            return MessageReader.isFromAPerson(message.json())
                    && Handover.mayPass(context, reader.message(event(Kind.MESSAGE, place, message.json())));
        } catch (ParsingException | NumberFormatException reportedInItsTurn) {
            return false;
        }
    }

    // The cursor stays, since the messages before this one are not stored.
    private void settleEarly(RawMessage message, boolean direct) throws InterruptedException {
        Optional<Place> place = place(message.channelId(), direct);
        if (place.isPresent()) {
            Handover.settle(context, reader.message(event(Kind.MESSAGE, place.get(), message.json())));
        }
    }

    private void catchUp(String channelId) throws InterruptedException {
        gateway.awaitReady();
        Optional<Long> after = cursors.get(channelId);
        if (after.isPresent() && gateway.deniesHistory(channelId)) {
            reportGap(channelId);
            return;
        }
        while (after.isPresent()) {
            Optional<List<RawMessage>> page = directory.messagesAfter(channelId, after.get());
            if (page.isEmpty()) {
                cursors.forget(channelId);
                return;
            }
            for (RawMessage message : page.get()) {
                handOver(message, false);
            }
            after = page.filter(messages -> !messages.isEmpty())
                    .map(messages -> messages.getLast().id());
        }
        cursors.forgetIfStale(channelId);
    }

    // Discord answers with an empty history then, which looks as if nothing was missed.
    private void reportGap(String channelId) {
        String detail = "The bot lacks Read Message History in the channel " + channelId
                + ", so messages that it missed there cannot be fetched";
        LOG.warn("{}", detail);
        context.report(new Health.Degraded(detail));
    }

    private void handOver(RawMessage message, boolean knownDirect) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (!isFirstSighting(message)) {
            return;
        }
        String channelId = message.channelId();
        Optional<StoredEvent> event = forTheBot(message, knownDirect);
        if (event.isPresent()) {
            // Without a cursor, a stop while the inbox is full would lose this message.
            cursors.open(channelId, message.id() - 1);
            store(event.get());
            cursors.advance(channelId, message.id());
        } else {
            cursors.advancePastChatter(channelId, message.id());
        }
    }

    // Chatter goes straight to the engine, which has nothing to fetch or to keep for it. Storing it would cost two
    // commits for each message in every server. What cannot be read is stored, for the engine to set aside.
    private Optional<StoredEvent> forTheBot(RawMessage message, boolean knownDirect) throws InterruptedException {
        Optional<StoredEvent> event = Optional.empty();
        try {
            if (MessageReader.isFromAPerson(message.json())) {
                event = place(message.channelId(), knownDirect)
                        .map(place -> event(Kind.MESSAGE, place, message.json()));
            }
            Optional<InboundMessage> chatter = event.map(reader::message).filter(read -> !read.isAddressed());
            if (chatter.isPresent()) {
                Handover.settle(context, chatter.get());
                return Optional.empty();
            }
        } catch (ParsingException | NumberFormatException e) {
            LOG.warn("The Discord message {} is malformed: {}", message.id(), e.getMessage());
        }
        return event;
    }

    private void store(StoredEvent event) throws InterruptedException {
        Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
        for (boolean first = true; ; first = false) {
            try {
                context.inbox().put(List.of(event.inLine()));
                return;
            } catch (IllegalArgumentException tooLarge) {
                // It would never fit, and each new session would fetch it again ahead of all later ones.
                LOG.warn("A Discord event is passed over. {}", tooLarge.getMessage());
                return;
            } catch (IOException full) {
                if (first) {
                    LOG.warn("A Discord event is not stored yet and will be offered again: {}", full.getMessage());
                }
                backoff.pause();
            }
        }
    }

    // A message that is sent during a catch-up comes both from the history and as an event.
    private synchronized boolean isFirstSighting(RawMessage message) {
        if (recentIds.size() > REMEMBERED_IDS) {
            recentIds.removeFirst();
        }
        return recentIds.add(message.id());
    }

    // Only an event tells a direct message by its lack of a server: messages from the history never name one.
    private Optional<Place> place(String channelId, boolean knownDirect) throws InterruptedException {
        return knownDirect ? Optional.of(Place.direct(channelId)) : directory.place(channelId);
    }

    private StoredEvent event(Kind kind, Place place, DataObject data) {
        String botRole =
                Optional.ofNullable(place.guild()).flatMap(gateway::botRole).orElse(null);
        return new StoredEvent(kind, account, botRole, place, data);
    }

    private void failed(Throwable cause) {
        LOG.error("Handing over a Discord message failed", cause);
        context.report(new Health.Disconnected("Handing over a message failed: " + cause));
    }
}
