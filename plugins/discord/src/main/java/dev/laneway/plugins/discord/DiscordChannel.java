package dev.laneway.plugins.discord;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.MarkdownTables;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A Discord bot as a channel. The client library is loaded by the first start, not with this class. */
public final class DiscordChannel extends BotChannel<BotChannel.Bot> implements OnlineCheck {
    private final Config config;

    @Inject
    public DiscordChannel(@PluginConfig Config config) {
        super("Discord");
        // Now and not only at the start, so that doctor sees a wrong value and a reload keeps the bot that works.
        var unused = DiscordSettings.from(config);
        this.config = config;
    }

    @Override
    protected Bot connect(ChannelContext context) throws IOException, InterruptedException {
        return DiscordBot.connect(config, context);
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return DiscordCheck.run(config);
    }

    @Override
    public int maxTextLength() {
        return MessageWriter.MAX_TEXT;
    }

    @Override
    public int formattedLength(String markdown) {
        return MarkdownTables.fenced(markdown).length();
    }

    @Override
    public int maxButtons() {
        return MessageWriter.MAX_BUTTONS;
    }

    /** Discord promises to honour a nonce for "a few minutes"; two is the least that this can mean. */
    @Override
    public Duration idempotencyWindow() {
        return Duration.ofMinutes(2);
    }

    /** The indicator lasts ten seconds. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(8);
    }

    /** Discord publishes no rate for edits. This is under the customary five in five seconds. */
    @Override
    public Duration editInterval(Route route) {
        return Duration.ofMillis(1200);
    }
}
