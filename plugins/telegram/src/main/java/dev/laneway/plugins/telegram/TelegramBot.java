package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.BotCommand;
import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.request.GetMe;
import com.pengrad.telegrambot.request.SetMyCommands;
import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Receiver;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One bot, from a start to the next stop. */
final class TelegramBot implements BotChannel.Bot {
    private static final Logger LOG = LoggerFactory.getLogger(TelegramBot.class);

    private final BotApi api;
    private final MessageWriter writer;
    private final Receiver poller = new Receiver();

    private TelegramBot(BotApi api, User bot, ChannelContext context) {
        String account = bot.id().toString();
        Chats chats = new Chats(context.state(), account);
        MessageReader reader = new MessageReader(api, bot, chats, context.commands());
        this.api = api;
        this.writer = new MessageWriter(api, account, chats);
        poller.start(context, new UpdatePoller(api, context, chats, reader));
    }

    static TelegramBot connect(Config config, ChannelContext context) throws IOException {
        BotApi api = new BotApi(TelegramSettings.from(config));
        try {
            User bot = identify(api);
            registerMenu(api, context.commands());
            LOG.info("Connected to Telegram as @{}", bot.username());
            if (Boolean.FALSE.equals(bot.canReadAllGroupMessages())) {
                LOG.info("The bot's privacy mode is on: in groups it may see only commands and replies to itself");
            }
            return new TelegramBot(api, bot, context);
        } catch (IOException | RuntimeException e) {
            api.close();
            throw e;
        }
    }

    @Override
    public MessageWriter writer() {
        return writer;
    }

    /** Returns once the poll is over, so that the next start cannot conflict with it. */
    @Override
    public void disconnect() throws InterruptedException {
        try {
            poller.stop();
        } finally {
            api.close();
        }
    }

    private static User identify(BotApi api) throws BotApiException {
        try {
            return api.call(new GetMe()).user();
        } catch (BotApiException e) {
            if (e.status() == 401 || e.status() == 404) {
                throw new SetupException(TelegramSettings.WRONG_TOKEN);
            }
            throw e;
        }
    }

    private static void registerMenu(BotApi api, List<ChatCommand> commands) {
        try {
            api.call(new SetMyCommands(commands.stream()
                    .map(command -> new BotCommand(command.name(), command.description()))
                    .toArray(BotCommand[]::new)));
        } catch (BotApiException e) {
            LOG.warn("The command menu was not updated; typed commands still work. {}", e.getMessage());
        }
    }
}
