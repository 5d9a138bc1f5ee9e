package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.pengrad.telegrambot.model.CallbackQuery;
import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.request.AnswerCallbackQuery;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts updates into the inbox, one line for each chat, whether they were polled or came to the webhook. */
final class UpdateIntake {
    /** Telegram remembers the last list that it was given, so this one goes with every request for updates. */
    static final List<String> KINDS = List.of("message", "edited_message", "callback_query");

    private static final String NO_CHAT = "no chat";
    private static final Logger LOG = LoggerFactory.getLogger(UpdateIntake.class);

    private final BotApi api;
    private final String account;
    private final ChannelContext context;
    private final Chats chats;
    private final MessageReader reader;
    private final Pastes pastes = new Pastes();
    private final ExecutorService acknowledgements = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("telegram-press").factory());

    UpdateIntake(BotApi api, String account, ChannelContext context, Chats chats, MessageReader reader) {
        this.api = api;
        this.account = account;
        this.context = context;
        this.chats = chats;
        this.reader = reader;
    }

    static OptionalInt idOf(JsonObject update) {
        return update.get("update_id") instanceof JsonPrimitive id
                        && id.isNumber()
                        && id.getAsString().matches("-?\\d{1,18}")
                ? OptionalInt.of(id.getAsInt())
                : OptionalInt.empty();
    }

    /**
     * Finds an update's line. One that cannot be read gets a line too, so that the engine sets it aside where an operator
     * sees it. A group's new id is stored first, since the lines and ids of later updates depend on it.
     */
    Arrival sort(JsonObject json) throws IOException, InterruptedException {
        StoredUpdate plain = new StoredUpdate(account, null, json);
        try {
            Update update = plain.read();
            CallbackQuery press = update.callbackQuery();
            if (press != null) {
                return new Arrival(line(press.maybeInaccessibleMessage().chat().id()), plain, press.id());
            }
            Message message = requireNonNullElse(update.message(), update.editedMessage());
            noteMigration(message);
            return new Arrival(
                    line(message.chat().id()), new StoredUpdate(account, pastes.firstPart(message), json), null);
        } catch (RuntimeException unreadable) {
            return new Arrival(NO_CHAT, plain, null);
        }
    }

    /** Stores all of them, or none. */
    void store(List<Arrival> arrivals) throws IOException, InterruptedException {
        List<InboxEvent> events = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            try {
                events.add(arrival.event());
            } catch (IllegalArgumentException tooLarge) {
                // It would never fit, and Telegram would offer it again ahead of all later ones.
                LOG.warn("The Telegram update {} is passed over. {}", arrival.id(), tooLarge.getMessage());
            }
        }
        context.inbox().put(events);
        arrivals.forEach(this::acknowledge);
    }

    /** For an update that the inbox has refused: a command such as {@code /stop} needs no room. True if it is settled. */
    boolean passIfCommand(Arrival arrival) throws InterruptedException {
        List<ChannelEvent> events;
        try {
            events = reader.read(arrival.update());
        } catch (RuntimeException setAsideInItsTurn) {
            return false;
        }
        boolean settled = !events.isEmpty()
                && events.getFirst() instanceof InboundMessage message
                && message.album().isEmpty()
                && Handover.mayPass(context, message)
                && !(context.receive(message) instanceof Admission.TryLater);
        if (settled) {
            acknowledge(arrival);
        }
        return settled;
    }

    synchronized void close() {
        acknowledgements.shutdownNow();
    }

    private String line(long chat) {
        return Long.toString(chats.original(chat));
    }

    private void noteMigration(Message message) throws IOException, InterruptedException {
        if (message.migrateToChatId() != null) {
            chats.migrated(message.chat().id(), message.migrateToChatId());
        } else if (message.migrateFromChatId() != null) {
            chats.migrated(message.migrateFromChatId(), message.chat().id());
        }
    }

    // A pressed button shows a progress bar until this call, for which no other update should wait.
    private synchronized void acknowledge(Arrival arrival) {
        String press = arrival.press();
        if (press != null && !acknowledgements.isShutdown()) {
            acknowledgements.execute(() -> {
                try {
                    api.call(new AnswerCallbackQuery(press));
                } catch (BotApiException e) {
                    LOG.debug("A press was not acknowledged, and counts all the same. {}", e.getMessage());
                }
            });
        }
    }

    /** @param press the id of the press, if the update is one */
    record Arrival(
            String line, StoredUpdate update, @Nullable String press) {
        InboxEvent event() {
            return update.inLine(line);
        }

        int id() {
            return idOf(update.json()).orElseThrow();
        }
    }
}
