package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A Slack app as a channel. The client library is loaded by the first start, not with this class. */
public final class SlackChannel extends BotChannel<BotChannel.Bot> implements OnlineCheck {
    private final SlackSettings settings;
    private final Duration pingInterval;

    @Inject
    public SlackChannel(@PluginConfig Config config) {
        this(config, Duration.ofSeconds(15));
    }

    SlackChannel(Config config, Duration pingInterval) {
        super("Slack");
        this.settings = SlackSettings.from(config);
        this.pingInterval = pingInterval;
    }

    @Override
    protected Bot connect(ChannelContext context) throws IOException, InterruptedException {
        return SlackBot.connect(settings, context, pingInterval);
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return SlackCheck.run(settings);
    }

    /** What a section holds, which is where the text above buttons goes. */
    @Override
    public int maxTextLength() {
        return 3000;
    }

    /** An edit holds 4,000 bytes, so four bytes count as three characters. */
    @Override
    public int formattedLength(String markdown) {
        String formatted = Mrkdwn.of(markdown);
        return Math.max(formatted.length(), Math.ceilDiv(formatted.getBytes(UTF_8).length * 3, 4));
    }

    @Override
    public int maxButtons() {
        return 25;
    }

    /** A thread's status lasts two minutes, but each post of the bot clears it. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(10);
    }

    /** Slack allows 50 edits a minute in a whole workspace. */
    @Override
    public Duration editInterval(Route route) {
        return Duration.ofSeconds(2);
    }
}
