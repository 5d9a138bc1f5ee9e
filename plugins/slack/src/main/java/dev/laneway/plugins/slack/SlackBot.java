package dev.laneway.plugins.slack;

import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One bot, from a start to the next stop. Its account is its user id, which differs for each app and workspace. */
record SlackBot(String account, WebApi api, Intake intake, MessageReader reader, MessageWriter writer)
        implements BotChannel.Bot {
    private static final Logger LOG = LoggerFactory.getLogger(SlackBot.class);

    static BotChannel.Bot connect(SlackSettings settings, ChannelContext context, Duration pingInterval)
            throws IOException, InterruptedException {
        // The socket has a token of its own, and stays open when the bot's is revoked.
        WebApi api = new WebApi(settings, advice -> context.report(new Health.Failed(advice)));
        try {
            Json self = api.logIn(settings.bot(), "auth.test").body();
            String account = self.text("user_id");
            Intake intake = new Intake(context, account, listener -> {
                Json offer = api.logIn(settings.app(), "apps.connections.open").body();
                return EventSocket.open(offer.text("url"), Network.current(), pingInterval, listener);
            });
            intake.start();
            LOG.info("Connected to Slack as {} in {}", self.text("user"), self.text("team"));
            return new SlackBot(account, api, intake, new MessageReader(api, context), new MessageWriter(api));
        } catch (IOException | InterruptedException | RuntimeException e) {
            api.close();
            throw e;
        }
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        return List.of(reader.read(SlackEvent.stored(event)));
    }

    @Override
    public void ping() throws PlatformException, InterruptedException {
        api.call("auth.test", Map.of());
    }

    @Override
    public void disconnect() throws InterruptedException {
        try (api) {
            intake.stop();
        }
    }
}
