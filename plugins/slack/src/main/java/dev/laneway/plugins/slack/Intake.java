package dev.laneway.plugins.slack;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.plugins.slack.EventSocket.Frame;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one socket open, stores its events and then acknowledges them. Slack allows three seconds for that, so nothing here
 * waits for a name, a file or the engine's queue.
 */
final class Intake {
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

    /** A socket that lasts this long was no failure, and the next one is opened without a growing pause. */
    private static final Duration STEADY = Duration.ofMinutes(1);

    /** Past this, a frame is dropped without an acknowledgement, so Slack sends it again. */
    private static final int MAX_WAITING = 2000;

    private final ChannelContext context;
    private final String bot;
    private final Opener opener;
    private final Receiver receiver = new Receiver();
    private final BlockingQueue<Frame> frames = new LinkedBlockingQueue<>();
    private final Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofMinutes(1));
    private @Nullable EventSocket socket;
    private long openedNanos;
    private boolean isRefusing;

    Intake(ChannelContext context, String bot, Opener opener) {
        this.context = context;
        this.bot = bot;
        this.opener = opener;
    }

    void start() throws IOException, InterruptedException {
        replaceSocket();
        receiver.start(context, this::receive);
    }

    void stop() throws InterruptedException {
        try {
            receiver.stop();
        } finally {
            close(socket);
        }
    }

    private void receive() throws IOException, InterruptedException {
        List<Frame> batch = new ArrayList<>(List.of(frames.take()));
        frames.drainTo(batch, 100);
        List<Envelope> envelopes = new ArrayList<>();
        boolean hasEnded = false;
        boolean isExpiring = false;
        for (Frame frame : batch) {
            Json json = Json.parse(requireNonNullElse(frame.text(), ""));
            boolean isCurrent = frame.socket().equals(socket);
            hasEnded |= isCurrent && frame.text() == null;
            isExpiring |= isCurrent && json.text("type").equals("disconnect");
            if (json.text("reason").equals("link_disabled")) {
                throw new SetupException("Socket Mode was switched off. Switch it on in the app's settings.");
            }
            if (json.has("envelope_id")) {
                Optional<InboxEvent> event = SlackEvent.in(json, bot)
                        .filter(found -> found.isWanted(context.commands()))
                        .flatMap(Intake::toStore);
                envelopes.add(new Envelope(frame.socket(), json.text("envelope_id"), event));
            } else if (json.number("num_connections") > 2) {
                LOG.warn("This Slack app has other open sockets. Slack gives each event to only one of them.");
            }
        }
        store(envelopes);
        if (hasEnded || isExpiring) {
            reconnect(!isExpiring);
        }
    }

    /** One that would never fit must not cost the socket, and the events that came with it. */
    private static Optional<InboxEvent> toStore(SlackEvent event) {
        try {
            return Optional.of(event.toStore());
        } catch (IllegalArgumentException tooLarge) {
            LOG.warn("A Slack event is passed over. {}", tooLarge.getMessage());
            return Optional.empty();
        }
    }

    private void store(List<Envelope> envelopes) throws InterruptedException {
        Optional<String> refusal = tryToStore(envelopes);
        if (refusal.isPresent() && envelopes.size() > 1) {
            // Each chat has a share of the inbox, and one that is full must not cost the others their events.
            envelopes.stream()
                    .collect(Collectors.groupingBy(envelope -> envelope.event().map(InboxEvent::chat)))
                    .values()
                    .forEach(this::tryToStore);
        }
        if (refusal.isPresent()) {
            isRefusing = true;
            context.report(new Health.Degraded("Events cannot be stored, and Slack repeats each for only about six"
                    + " minutes: " + refusal.get()));
        } else if (isRefusing
                && envelopes.stream().anyMatch(envelope -> envelope.event().isPresent())) {
            isRefusing = false;
            context.report(new Health.Healthy());
        }
    }

    private Optional<String> tryToStore(List<Envelope> envelopes) {
        List<InboxEvent> events = envelopes.stream()
                .flatMap(envelope -> envelope.event().stream())
                .toList();
        try {
            if (!events.isEmpty()) {
                context.inbox().put(events);
            }
            envelopes.forEach(envelope -> envelope.socket().acknowledge(envelope.id()));
        } catch (IOException refused) {
            return Optional.of(String.valueOf(refused.getMessage()));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    /** If no new socket can be opened, the engine starts the channel afresh. */
    private void reconnect(boolean wasLost) throws IOException, InterruptedException {
        if (wasLost) {
            context.report(
                    new Health.Degraded("The socket to Slack has closed or gone silent, and is being replaced."));
            close(socket);
        }
        if (System.nanoTime() - openedNanos > STEADY.toNanos()) {
            backoff.reset();
        } else {
            backoff.pause();
        }
        replaceSocket();
        if (wasLost) {
            context.report(new Health.Healthy());
        }
    }

    // The old one is closed last, so that Slack always has a socket for its events.
    private void replaceSocket() throws IOException, InterruptedException {
        EventSocket old = socket;
        socket = opener.open(frame -> {
            if (frame.text() == null || frames.size() < MAX_WAITING) {
                frames.add(frame);
            }
        });
        openedNanos = System.nanoTime();
        close(old);
    }

    private static void close(@Nullable EventSocket socket) {
        if (socket != null) {
            socket.close();
        }
    }

    interface Opener {
        EventSocket open(Consumer<Frame> listener) throws IOException, InterruptedException;
    }

    private record Envelope(EventSocket socket, String id, Optional<InboxEvent> event) {}
}
