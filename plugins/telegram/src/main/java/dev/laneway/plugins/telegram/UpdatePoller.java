package dev.laneway.plugins.telegram;

import static java.util.stream.Collectors.groupingBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.laneway.plugins.telegram.UpdateIntake.Arrival;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Polls for updates and stores them.
 *
 * <p>A poll's offset confirms every earlier update, so it only ever passes updates that are stored. It is not stored
 * itself: Telegram keeps each bot's unconfirmed updates, a poll without an offset begins at the oldest of them, and the
 * engine knows the messages that it has seen. A stored offset could only be wrong, after a change of bot or after a quiet
 * week, when Telegram starts its numbers anew.
 *
 * <p>If the inbox has no room for a chat, the offset stays at that chat's update. Meanwhile the same offset is polled
 * again, for what may pass it: the other chats, and commands.
 */
final class UpdatePoller implements Receiver.Step {
    private final BotApi api;
    private final ChannelContext context;
    private final UpdateIntake intake;
    private final Backoff telegramBackoff = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(60));
    private final Backoff inboxBackoff = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(2));
    private final Set<Integer> settled = new HashSet<>();
    private OptionalInt offset = OptionalInt.empty();
    private int pollSeconds = BotApi.POLL_SECONDS;
    private Health health = new Health.Healthy();

    UpdatePoller(BotApi api, ChannelContext context, UpdateIntake intake) {
        this.api = api;
        this.context = context;
        this.intake = intake;
    }

    @Override
    public void run() throws InterruptedException {
        try {
            List<JsonElement> updates = api.updates(offset, pollSeconds);
            offset = OptionalInt.empty();
            pollSeconds = BotApi.POLL_SECONDS;
            telegramBackoff.reset();
            take(updates);
            inboxBackoff.reset();
            report(new Health.Healthy());
        } catch (BotApiException e) {
            if (e.status() == 401) {
                throw new SetupException(TelegramSettings.WRONG_TOKEN);
            }
            boolean conflict = e.status() == 409;
            // A poll that returns at once shows a recovery soonest, but it would also succeed beside a rival poller.
            pollSeconds = conflict ? BotApi.POLL_SECONDS : 0;
            report(new Health.Degraded(conflict ? explainConflict(e) : e.getMessage()));
            telegramBackoff.pauseAtLeast(e.retryAfter());
        } catch (IOException e) {
            report(new Health.Degraded("An update cannot be confirmed: " + e.getMessage()));
            inboxBackoff.pause();
        }
    }

    private void take(List<JsonElement> updates) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        List<Arrival> batch = new ArrayList<>();
        for (JsonElement update : updates) {
            if (update instanceof JsonObject json && UpdateIntake.idOf(json).isPresent()) {
                batch.add(intake.sort(json));
            }
        }
        if (batch.isEmpty() && !updates.isEmpty()) {
            throw new IOException("it has no id");
        }
        settled.retainAll(batch.stream().map(Arrival::id).toList());
        try {
            store(batch);
        } catch (IOException full) {
            storeWhatMayPass(batch);
            throw full;
        } finally {
            batch.stream()
                    .takeWhile(arrival -> settled.contains(arrival.id()))
                    .forEach(arrival -> offset = OptionalInt.of(arrival.id() + 1));
        }
    }

    private void storeWhatMayPass(List<Arrival> batch) throws InterruptedException {
        for (List<Arrival> chat :
                batch.stream().collect(groupingBy(Arrival::line)).values()) {
            boolean heldUp = false;
            // One at a time, since the chat may have room for some of them.
            for (Arrival arrival : chat) {
                heldUp = heldUp || !tryToStore(arrival);
                if (!settled.contains(arrival.id()) && intake.passIfCommand(arrival)) {
                    settled.add(arrival.id());
                }
            }
        }
    }

    private boolean tryToStore(Arrival arrival) throws InterruptedException {
        try {
            store(List.of(arrival));
            return true;
        } catch (IOException full) {
            return false;
        }
    }

    private void store(List<Arrival> arrivals) throws IOException, InterruptedException {
        List<Arrival> fresh = arrivals.stream()
                .filter(arrival -> !settled.contains(arrival.id()))
                .toList();
        if (!fresh.isEmpty()) {
            intake.store(fresh);
            fresh.forEach(arrival -> settled.add(arrival.id()));
        }
    }

    private void report(Health now) throws InterruptedException {
        // Stopping cuts the poll short, which says nothing about the connection.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (!now.equals(health)) {
            health = now;
            context.report(now);
        }
    }

    private static String explainConflict(BotApiException conflict) {
        return conflict.says("webhook")
                ? "This bot has a webhook (409), so Telegram allows no polling. " + TelegramSettings.REMOVE_WEBHOOK
                : "Another program is polling with this bot's token (409). Stop it, or give Laneway a bot of its own.";
    }
}
