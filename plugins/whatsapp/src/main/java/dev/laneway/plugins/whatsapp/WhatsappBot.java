package dev.laneway.plugins.whatsapp;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.Receiver;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One business number, from a start to the next stop. There is no connection to watch, so health is asked for. */
final class WhatsappBot {
    private static final Logger LOG = LoggerFactory.getLogger(WhatsappBot.class);
    private static final long CHECK_SECONDS = 300;
    private static final long CHECK_SECONDS_IN_DOUBT = 30;

    final Webhook webhook;
    final MessageWriter writer;

    private final String account;
    private final GraphApi api;
    private final ChannelContext context;
    private final MessageReader reader;
    private final Receiver watcher = new Receiver();
    private final Semaphore checksWanted = new Semaphore(0);

    /** Whether Meta has not answered since a call went unanswered. */
    private volatile boolean inDoubt;

    private WhatsappBot(WhatsappSettings settings, GraphApi api, ChannelContext context, JsonNode business) {
        this.api = api;
        this.context = context;
        account = settings.phoneNumberId();
        Chats chats = new Chats();
        reader = new MessageReader(api, context, chats, business);
        writer = new MessageWriter(api, chats);
        webhook = new Webhook(settings, context, reader);
    }

    static WhatsappBot connect(WhatsappSettings settings, Network network, ChannelContext context)
            throws GraphException, InterruptedException {
        GraphApi api = new GraphApi(settings, network);
        try {
            JsonNode business = identify(api);
            WhatsappBot bot = new WhatsappBot(settings, api, context, business);
            LOG.info("Connected to WhatsApp as {}", Json.text(business, "display_phone_number", "id"));
            bot.watcher.start(context, bot::watch);
            return bot;
        } catch (GraphException | InterruptedException | RuntimeException e) {
            api.close();
            throw e;
        }
    }

    List<ChannelEvent> parse(InboxEvent event) {
        StoredEvent stored = StoredEvent.of(event);
        if (!stored.account().equals(account)) {
            throw new IllegalStateException(notOurs("The event", stored.account()));
        }
        return reader.read(stored);
    }

    /** The engine repeats a send whose fate is unknown only so often, and an outage must not use that up. */
    SendResult post(Route route, Post post) throws InterruptedException {
        if (!route.isFor(account)) {
            return new SendResult.Refused(notOurs("The reply", route.account()));
        }
        try {
            if (inDoubt && !answers()) {
                return new SendResult.RetryAfter(Duration.ZERO, "WhatsApp does not answer yet");
            }
            return new SendResult.Sent(post.with(writer));
        } catch (GraphException failure) {
            SendResult result = failure.asSendResult();
            if (result instanceof SendResult.Unknown || failure.status() == GraphException.NOT_SENT) {
                doubt(failure);
            } else if (failure.isTokenRefused()) {
                checksWanted.release();
            }
            return result;
        } catch (IOException notSent) {
            return new SendResult.RetryAfter(Duration.ZERO, String.valueOf(notSent.getMessage()));
        }
    }

    void disconnect() throws InterruptedException {
        try (api) {
            watcher.stop();
        }
    }

    /** A refused token stops the channel. Meta then keeps what people write, and no answer is made that cannot be sent. */
    private void watch() throws InterruptedException {
        var unused = checksWanted.tryAcquire(inDoubt ? CHECK_SECONDS_IN_DOUBT : CHECK_SECONDS, TimeUnit.SECONDS);
        checksWanted.drainPermits();
        answers();
    }

    private boolean answers() throws InterruptedException {
        try {
            api.number("");
        } catch (GraphException failure) {
            if (failure.isTokenRefused()) {
                context.report(new Health.Failed(WhatsappCheck.advice(failure)));
                return false;
            }
            // Any other refusal is an answer too, and sends have permissions and limits of their own.
            if (!failure.isFinal() && failure.status() != GraphException.PUT_OFF) {
                doubt(failure);
                return false;
            }
        }
        if (inDoubt) {
            inDoubt = false;
            context.report(new Health.Healthy());
        }
        return true;
    }

    private void doubt(GraphException failure) {
        context.report(new Health.Degraded(failure.getMessage()));
        inDoubt = true;
    }

    private String notOurs(String what, String other) {
        return what + " belongs to the WhatsApp number with the id " + other + ", and this one's is " + account;
    }

    private static JsonNode identify(GraphApi api) throws GraphException, InterruptedException {
        try {
            return api.number("");
        } catch (GraphException e) {
            if (e.isFinal()) {
                throw new SetupException(WhatsappCheck.advice(e));
            }
            throw e;
        }
    }

    /** Gives the id of what it has posted. An exception that is not a {@link GraphException} means that nothing was. */
    interface Post {
        String with(MessageWriter writer) throws IOException, InterruptedException;
    }
}
