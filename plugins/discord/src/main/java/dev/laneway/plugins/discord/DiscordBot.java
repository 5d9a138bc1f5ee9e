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
            Identity bot = whoAmI(rest);
            String account = bot.id();
            IdentifyBackoff backoff =
                    new IdentifyBackoff(context.state(), account, InstantSource.system(), settings.sessionGap());
            GatewayOffer offer = GatewayOffer.fetch(rest, settings);
            checkSessionAllowed(backoff, offer);

            Gateway gateway = new Gateway(context, offer.address(), backoff);
            connection = new DiscordBot(rest, account, gateway, context);
            gateway.open(settings, rest.http(), connection.intake::onEvent);
            SlashCommands.register(rest, gateway.applicationId(), context.commands());
            LOG.info("Connected to Discord as {}", bot.name());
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

    private static Identity whoAmI(DiscordRest rest) throws RestException, InterruptedException {
        try {
            return rest.object(
                    Route.Self.GET_SELF.compile(),
                    "",
                    self -> new Identity(self.getString("id"), self.getString("username")));
        } catch (RestException e) {
            if (e.status() == 401) {
                throw new SetupException(DiscordSettings.WRONG_TOKEN);
            }
            throw e;
        }
    }

    private static void checkSessionAllowed(IdentifyBackoff backoff, GatewayOffer offer) throws IOException {
        if (offer.isNearlyUsed()) {
            throw new IOException(offer.problem());
        }
        Duration wait = backoff.remaining();
        if (wait.compareTo(LONGEST_WAIT) > 0) {
            throw new IOException("The bot has connected to Discord several times in a row, and waits another "
                    + wait.toSeconds() + " s to stay within Discord's daily limit.");
        }
    }

    private record Identity(String id, String name) {}
}
