package com.example.irc;

import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.engio.mbassy.listener.Handler;
import org.kitteh.irc.client.library.Client;
import org.kitteh.irc.client.library.Client.Builder.Server.SecurityType;
import org.kitteh.irc.client.library.event.channel.ChannelMessageEvent;
import org.kitteh.irc.client.library.event.client.ClientNegotiationCompleteEvent;
import org.kitteh.irc.client.library.event.client.ClientReceiveCommandEvent;
import org.kitteh.irc.client.library.event.client.ClientReceiveNumericEvent;
import org.kitteh.irc.client.library.event.connection.ClientConnectionEndedEvent;
import org.kitteh.irc.client.library.event.user.PrivateMessageEvent;
import org.kitteh.irc.client.library.feature.sending.SingleDelaySender;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to the server. Kitteh calls the handlers one at a time, in the order of the server's lines. */
public final class IrcConnection {
    static final SendResult NOT_CONNECTED = new SendResult.RetryAfter(Duration.ZERO, "not connected");

    private static final Logger LOG = LoggerFactory.getLogger(IrcConnection.class);

    private static final int FIRST_ERROR = 400;
    private static final int LAST_ERROR = 599;
    private static final int GOODBYE_SECONDS = 5;

    private final IrcSettings settings;
    private final Inbox inbox;
    private final Consumer<Health> health;
    private final Client client;
    private final CompletableFuture<Void> welcomed = new CompletableFuture<>();
    private final CountDownLatch lastLineRead = new CountDownLatch(1);

    /** An error does not say which line caused it, so only one line is out at a time. */
    private final ReentrantLock oneLine = new ReentrantLock(true);

    private volatile Line last = new Line();
    private volatile boolean ended;
    private volatile boolean closed;

    IrcConnection(IrcSettings settings, Inbox inbox, Consumer<Health> health) {
        this.settings = settings;
        this.inbox = inbox;
        this.health = health;
        Client.Builder builder =
                Client.builder().nick(settings.nick()).user("laneway").realName("Laneway");
        builder.server()
                .host(settings.host())
                .port(settings.port(), settings.tls() ? SecurityType.SECURE : SecurityType.INSECURE)
                .password(settings.password());
        builder.listeners().exception(failure -> LOG.debug("The IRC client reports a problem", failure));
        builder.management().messageSendingQueueSupplier(SingleDelaySender.getSupplier(100));
        client = builder.build();
    }

    /** Returns once the server has answered the requests to join. */
    void open() throws InterruptedException, IOException {
        client.getEventManager().registerEventListener(this);
        client.connect();
        try {
            welcomed.get();
        } catch (ExecutionException failure) {
            throw new IOException(
                    "Cannot connect to " + settings + ": " + failure.getCause().getMessage(), failure);
        }
        // The rest of the greeting may hold errors, such as a missing message of the day, that no line should get.
        exchange("TIME");
        for (String room : settings.rooms()) {
            if (exchange("JOIN " + room) instanceof SendResult.Refused(String detail)) {
                LOG.warn("Cannot join {}: {}", room, detail);
            }
        }
    }

    SendResult say(String target, List<String> lines) throws InterruptedException {
        if (ended || !welcomed.isDone()) {
            return NOT_CONNECTED;
        }
        for (String line : lines) {
            SendResult result = exchange("PRIVMSG " + target + " :" + line);
            if (!(result instanceof SendResult.Sent)) {
                return result;
            }
        }
        return new SendResult.Sent("");
    }

    /** The server answers a QUIT with its last line, so all that it sent before is in the inbox once that is read. */
    void close() throws InterruptedException {
        boolean isOpen = !ended && welcomed.isDone();
        end();
        try {
            if (isOpen) {
                client.sendRawLineImmediately("QUIT :Goodbye");
                if (!lastLineRead.await(GOODBYE_SECONDS, TimeUnit.SECONDS)) {
                    LOG.warn("The server did not say goodbye, so its last lines may be lost");
                }
            }
        } finally {
            closed = true;
            client.shutdown();
        }
    }

    /** The server answers in order, so a PONG with no error before it means that it took the command. */
    private SendResult exchange(String command) throws InterruptedException {
        oneLine.lockInterruptibly();
        try {
            Line line = new Line();
            last = line;
            if (ended) {
                return Line.CUT;
            }
            client.sendRawLineImmediately(command);
            client.sendRawLineImmediately("PING :" + line.token);
            return line.results.take();
        } finally {
            oneLine.unlock();
        }
    }

    private void end() {
        ended = true;
        last.results.add(Line.CUT);
    }

    @Handler
    public void onWelcome(ClientNegotiationCompleteEvent event) {
        welcomed.complete(null);
    }

    @Handler
    public void onEnd(ClientConnectionEndedEvent event) {
        event.setAttemptReconnect(false);
        if (!ended) {
            end();
            String cause = event.getCause().map(Throwable::toString).orElse("the server closed the connection");
            if (!welcomed.completeExceptionally(new IOException(cause))) {
                health.accept(new Health.Disconnected(cause));
            }
        }
    }

    @Handler
    public void onCommand(ClientReceiveCommandEvent event) {
        Line line = last;
        if (event.getCommand().equals("PONG") && event.getParameters().contains(line.token)) {
            line.results.add(line.verdict);
        } else if (event.getCommand().equals("ERROR")) {
            lastLineRead.countDown();
        }
    }

    @Handler
    public void onNumeric(ClientReceiveNumericEvent event) {
        if (event.getNumeric() >= FIRST_ERROR && event.getNumeric() <= LAST_ERROR) {
            last.verdict = new SendResult.Refused(String.join(" ", event.getParameters()));
        }
    }

    @Handler
    public void onDirectMessage(PrivateMessageEvent event) {
        if (event.isToClient()) {
            store(IrcEvents.direct(event.getActor(), event.getMessage()));
        }
    }

    @Handler
    public void onRoomMessage(ChannelMessageEvent event) {
        Matcher mention = Pattern.compile("(?i)" + Pattern.quote(client.getNick()) + "[:,]\\s*")
                .matcher(event.getMessage());
        if (mention.lookingAt()) {
            store(IrcEvents.inRoom(
                    event.getChannel().getName(),
                    event.getActor(),
                    event.getMessage().substring(mention.end())));
        }
    }

    /** The server cannot be asked for the line again, so an inbox that refuses it is waited for. */
    private void store(InboxEvent event) {
        Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
        try {
            while (!tryToStore(event) && !closed) {
                backoff.pause();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean tryToStore(InboxEvent event) throws InterruptedException {
        try {
            inbox.put(List.of(event));
            return true;
        } catch (IOException refused) {
            LOG.warn("A line is not stored, and is lost if the connection ends: {}", refused.getMessage());
            return false;
        }
    }

    private static final class Line {
        static final SendResult CUT = new SendResult.Unknown("the connection ended");

        final String token = UUID.randomUUID().toString();
        final BlockingQueue<SendResult> results = new LinkedBlockingQueue<>();
        volatile SendResult verdict = new SendResult.Sent("");
    }
}
