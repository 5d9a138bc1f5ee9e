package dev.laneway.plugins.discord;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataObject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One bot, from a start to the next stop. */
final class DiscordBot implements BotChannel.Bot {
    private static final Logger LOG = LoggerFactory.getLogger(DiscordBot.class);

    /** A longer wait would not fit into the engine's limit for a start, so the engine does the waiting. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final DiscordRest rest;
    private final String account;
    private final Gateway gateway;
    private final Intake intake;
    private final MessageReader reader;
    private final MessageWriter writer;

    private DiscordBot(DiscordRest rest, String account, Gateway gateway, ChannelContext context) {
        Cursors cursors = new Cursors(context.state(), account);
        this.rest = rest;
        this.account = account;
        this.gateway = gateway;
        this.intake = new Intake(context, account, rest, gateway, cursors);
        this.reader = new MessageReader(rest);
        this.writer = new MessageWriter(rest, cursors);
    }

    static DiscordBot connect(Config config, ChannelContext context) throws IOException, InterruptedException {
        DiscordSettings settings = DiscordSettings.from(config);
        DiscordRest rest = new DiscordRest(settings);
        DiscordBot connection = null;
        try {
            DataObject bot = whoAmI(rest);
            String account = bot.getString("id");
            IdentifyBackoff backoff =
                    new IdentifyBackoff(context.state(), account, InstantSource.system(), settings.sessionGap());
            DataObject offer = rest.object(Route.Misc.GATEWAY_BOT.compile(), "");
            checkSessionAllowed(backoff, SessionAllowance.of(offer));

            Gateway gateway = new Gateway(context, settings.gateway(offer), backoff);
            connection = new DiscordBot(rest, account, gateway, context);
            gateway.open(settings, rest.http(), connection.intake::onEvent);
            SlashCommands.register(rest, gateway.applicationId(), context.commands());
            LOG.info("Connected to Discord as {}", bot.getString("username"));
            return connection;
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (connection != null) {
                connection.disconnect();
            }
            rest.close();
            throw e;
        }
    }

    @Override
    public MessageWriter writer() {
        return writer;
    }

    @Override
    public String account() {
        return account;
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        return reader.read(StoredEvent.of(event));
    }

    @Override
    public void ping() throws RestException, InterruptedException {
        rest.call(Route.Self.GET_SELF.compile(), "");
    }

    @Override
    public void disconnect() throws InterruptedException {
        try (rest) {
            try {
                intake.close();
            } finally {
                gateway.close();
            }
        }
    }

    private static DataObject whoAmI(DiscordRest rest) throws RestException, InterruptedException {
        try {
            return rest.object(Route.Self.GET_SELF.compile(), "");
        } catch (RestException e) {
            if (e.status() == 401) {
                throw new SetupException(DiscordSettings.WRONG_TOKEN);
            }
            throw e;
        }
    }

    private static void checkSessionAllowed(IdentifyBackoff backoff, SessionAllowance allowance) throws IOException {
        if (allowance.isNearlyUsed()) {
            throw new IOException(allowance.problem());
        }
        Duration wait = backoff.remaining();
        if (wait.compareTo(LONGEST_WAIT) > 0) {
            throw new IOException("The bot has connected to Discord several times in a row, and waits another "
                    + wait.toSeconds() + " s to stay within Discord's daily limit.");
        }
    }
}
