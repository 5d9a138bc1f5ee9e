package dev.laneway.plugins.discord;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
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
    private final Gateway gateway;
    private final Intake intake;
    private final MessageWriter writer;

    private DiscordBot(DiscordRest rest, Gateway gateway, Intake intake, MessageWriter writer) {
        this.rest = rest;
        this.gateway = gateway;
        this.intake = intake;
        this.writer = writer;
    }

    static DiscordBot connect(Config config, ChannelContext context, Duration firstIdentifyGap)
            throws IOException, InterruptedException {
        DiscordSettings settings = DiscordSettings.from(config);
        DiscordRest rest = new DiscordRest(settings);
        DiscordBot connection = null;
        try {
            DataObject bot = whoAmI(rest);
            String account = bot.getString("id");
            IdentifyBackoff backoff =
                    new IdentifyBackoff(context.state(), account, InstantSource.system(), firstIdentifyGap);
            DataObject offer = rest.object(Route.Misc.GATEWAY_BOT.compile(), "");
            checkSessionAllowed(backoff, SessionAllowance.of(offer));

            Gateway gateway = new Gateway(context, settings.gateway(offer), backoff);
            SlashCommands slashCommands = new SlashCommands(rest);
            Intake intake = new Intake(context, account, rest, gateway, slashCommands);
            connection = new DiscordBot(rest, gateway, intake, new MessageWriter(rest, account));
            gateway.open(settings, rest.http(), intake::onEvent);
            slashCommands.register(gateway.applicationId(), context.commands());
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
