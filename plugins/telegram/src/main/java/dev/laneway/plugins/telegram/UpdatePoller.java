package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.request.GetUpdates;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls for updates and hands them to the engine.
 *
 * <p>A poll's offset confirms every earlier update, so it only ever passes updates that the engine has settled. It is
 * not stored: Telegram keeps each bot's unconfirmed updates, a poll without an offset begins at the oldest of them, and
 * the engine knows the ones that it has seen. A stored offset could only be wrong, after a change of bot or after a
 * quiet week, when Telegram starts its numbers anew.
 *
 * <p>So one update that is held up keeps back those of every chat. Meanwhile the same offset is polled again, for the
 * commands that may pass it.
 */
final class UpdatePoller implements Receiver.Step {
    private static final Logger LOG = LoggerFactory.getLogger(UpdatePoller.class);
    private static final Duration LOOK_AHEAD_INTERVAL = Duration.ofSeconds(2);

    private final BotApi api;
    private final ChannelContext context;
    private final Chats chats;
    private final MessageReader reader;
    private final Backoff backoff = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(60));
    private final Set<Integer> settledEarly = new HashSet<>();
    private OptionalInt offset = OptionalInt.empty();
    private int pollSeconds = BotApi.POLL_SECONDS;
    private boolean degraded;

    UpdatePoller(BotApi api, ChannelContext context, Chats chats, MessageReader reader) {
        this.api = api;
        this.context = context;
        this.chats = chats;
        this.reader = reader;
    }

    @Override
    public void run() throws InterruptedException, ExecutionException {
        try {
            poll();
            backoff.reset();
        } catch (BotApiException e) {
            if (e.status() == 401) {
                throw new SetupException(TelegramSettings.WRONG_TOKEN);
            }
            boolean conflict = e.status() == 409;
            // A poll that returns at once shows a recovery soonest, but it would also succeed beside a rival poller.
            pollSeconds = conflict ? BotApi.POLL_SECONDS : 0;
            degrade(conflict ? explainConflict(e) : e.getMessage(), e.retryAfter());
        } catch (IOException e) {
            degrade("An update cannot be confirmed: " + e.getMessage(), Duration.ZERO);
        }
    }

    private void poll() throws IOException, InterruptedException, ExecutionException {
        List<Update> updates = fetch(pollSeconds);
        offset = OptionalInt.empty();
        pollSeconds = BotApi.POLL_SECONDS;
        if (degraded) {
            degraded = false;
            context.report(new Health.Healthy());
        }
        for (Update update : updates) {
            if (update != null && update.updateId() != null) {
                handOver(update);
                offset = OptionalInt.of(update.updateId() + 1);
            }
        }
        if (offset.isEmpty() && !updates.isEmpty()) {
            throw new IOException("it has no id");
        }
    }

    private List<Update> fetch(int waitSeconds) throws BotApiException {
        GetUpdates request = new GetUpdates().timeout(waitSeconds).allowedUpdates("message");
        offset.ifPresent(request::offset);
        return api.call(request).updates();
    }

    private void handOver(Update update) throws IOException, InterruptedException, ExecutionException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Optional<InboundMessage> inbound = settledEarly.remove(update.updateId()) ? Optional.empty() : read(update);
        if (inbound.isEmpty()) {
            return;
        }
        FutureTask<Admission> settling = new FutureTask<>(() -> Handover.settle(context, inbound.get()));
        Thread settler = Thread.ofVirtual().name("telegram-handover").start(settling);
        try {
            Duration pause = LOOK_AHEAD_INTERVAL;
            while (!settler.join(pause)) {
                pause = LOOK_AHEAD_INTERVAL.plus(letCommandsPass(update));
            }
            settling.get();
        } finally {
            settler.interrupt();
            settler.join();
        }
    }

    /** Returns the pause that Telegram asks for. A failure here must not disturb the update that is being settled. */
    private Duration letCommandsPass(Update heldUp) throws InterruptedException {
        try {
            for (Update update : fetch(0)) {
                if (update != null && update.updateId() != null && update.updateId() > heldUp.updateId()) {
                    passIfCommand(update);
                }
            }
            return Duration.ZERO;
        } catch (IOException e) {
            LOG.debug("Looking for commands behind a held-up update failed: {}", e.getMessage());
            return e instanceof BotApiException refusal ? refusal.retryAfter() : Duration.ZERO;
        }
    }

    private void passIfCommand(Update update) throws IOException, InterruptedException {
        if (settledEarly.contains(update.updateId())) {
            return;
        }
        Optional<InboundMessage> inbound = read(update);
        boolean settled = inbound.isEmpty()
                || (Handover.mayPass(context, inbound.get())
                        && !(context.receive(inbound.get()) instanceof Admission.TryLater));
        if (settled) {
            settledEarly.add(update.updateId());
        }
    }

    private Optional<InboundMessage> read(Update update) throws IOException, InterruptedException {
        Message message = update.message();
        if (message == null) {
            return Optional.empty();
        }
        try {
            noteMigration(message);
            return reader.read(message);
        } catch (RuntimeException e) {
            LOG.warn("Skipped the malformed Telegram update {}: {}", update.updateId(), e.toString());
            return Optional.empty();
        }
    }

    private void noteMigration(Message message) throws IOException, InterruptedException {
        if (message.migrateToChatId() != null) {
            chats.migrated(message.chat().id(), message.migrateToChatId());
        } else if (message.migrateFromChatId() != null) {
            chats.migrated(message.migrateFromChatId(), message.chat().id());
        }
    }

    private void degrade(String detail, Duration retryAfter) throws InterruptedException {
        // Stopping cuts the poll short, which says nothing about the connection.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        degraded = true;
        context.report(new Health.Degraded(detail));
        backoff.pauseAtLeast(retryAfter);
    }

    private static String explainConflict(BotApiException conflict) {
        return conflict.says("webhook")
                ? "This bot has a webhook (409), so Telegram allows no polling. " + TelegramSettings.REMOVE_WEBHOOK
                : "Another program is polling with this bot's token (409). Stop it, or give Laneway a bot of its own.";
    }
}
