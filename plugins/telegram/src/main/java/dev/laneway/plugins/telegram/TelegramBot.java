package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.BotCommand;
import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.request.GetMe;
import com.pengrad.telegrambot.request.SetMyCommands;
import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.Receiver;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One bot, from a start to the next stop. */
final class TelegramBot implements BotChannel.Bot {
    private static final Logger LOG = LoggerFactory.getLogger(TelegramBot.class);

    private final BotApi api;
    private final String account;
    private final MessageReader reader;
    private final MessageWriter writer;
    private final UpdateIntake intake;
    private final Webhook webhook;
    private final Receiver receiver = new Receiver();

    private TelegramBot(TelegramSettings settings, BotApi api, User bot, ChannelContext context) {
        this.api = api;
        account = bot.id().toString();
        Chats chats = new Chats(context.state(), account);
        reader = new MessageReader(api, bot, chats, context.commands());
        writer = new MessageWriter(api, chats);
        intake = new UpdateIntake(api, account, context, chats, reader);
        webhook = new Webhook(settings, api, account, context, intake);
    }

    static TelegramBot connect(Config config, ChannelContext context) throws IOException, InterruptedException {
        TelegramSettings settings = TelegramSettings.from(config);
        BotApi api = new BotApi(settings);
        try {
            User user = identify(api);
            registerMenu(api, context.commands());
            TelegramBot bot = new TelegramBot(settings, api, user, context);
            bot.webhook.applySettings();
            LOG.info("Connected to Telegram as @{}", user.username());
            if (Boolean.FALSE.equals(user.canReadAllGroupMessages())) {
                LOG.info("The bot's privacy mode is on: in groups it may see only commands and replies to itself");
            }
            bot.receiver.start(
                    context,
                    settings.webhookUrl().isPresent()
                            ? bot.webhook::watch
                            : new UpdatePoller(api, context, bot.intake));
            return bot;
        } catch (IOException | InterruptedException | RuntimeException e) {
            api.close();
            throw e;
        }
    }

    @Override
    public String account() {
        return account;
    }

    @Override
    public MessageWriter writer() {
        return writer;
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        StoredUpdate stored = StoredUpdate.of(event);
        if (!stored.bot().equals(account)) {
            throw new IllegalStateException(
                    "The update is for the Telegram bot " + stored.bot() + ", and the token is that of " + account);
        }
        try {
            return reader.read(stored);
        } catch (RuntimeException malformed) {
            // The library's types check nothing, so a missing or wrong member fails wherever it is first used.
            throw new IllegalArgumentException(
                    "The update is not as the Bot API describes it: " + malformed, malformed);
        }
    }

    @Override
    public void ping() throws BotApiException {
        api.call(new GetMe());
    }

    WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        return webhook.handle(request);
    }

    /**
     * Returns once the poll is over, so that the next start cannot conflict with it. A webhook stays set, and Telegram
     * keeps what it cannot deliver.
     */
    @Override
    public void disconnect() throws InterruptedException {
        try (api) {
            receiver.stop();
        } finally {
            intake.close();
        }
    }

    private static User identify(BotApi api) throws BotApiException {
        try {
            return api.bot();
        } catch (BotApiException e) {
            if (e.status() == 401 || e.status() == 404) {
                throw new SetupException(TelegramSettings.WRONG_TOKEN);
            }
            throw e;
        }
    }

    private static void registerMenu(BotApi api, List<ChatCommand> commands) {
        try {
            api.call(new SetMyCommands(BotChannel.menu(commands, 256).stream()
                    .map(command -> new BotCommand(command.name(), command.description()))
                    .toArray(BotCommand[]::new)));
        } catch (BotApiException e) {
            LOG.warn("The command menu was not updated; typed commands still work. {}", e.getMessage());
        }
    }
}
