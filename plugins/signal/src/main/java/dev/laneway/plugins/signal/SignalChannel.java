package dev.laneway.plugins.signal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.markdown.StyledText;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.check.StartCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A Signal account as a channel, through signal-cli. No library is loaded before the first start. */
public final class SignalChannel extends BotChannel<SignalBot> implements OnlineCheck, StartCheck {
    private static final int MAX_BYTES = 2000;

    private final SignalSettings settings;

    /** What one process handed over and the inbox refused. It is kept for the next start. */
    private final List<InboxEvent> unstored = new ArrayList<>();

    @Inject
    public SignalChannel(@PluginConfig Config config) {
        this(SignalSettings.from(config));
    }

    SignalChannel(SignalSettings settings) {
        super("Signal");
        this.settings = settings;
    }

    @Override
    protected SignalBot connect(ChannelContext context) throws IOException, InterruptedException {
        return SignalBot.connect(settings, context, unstored);
    }

    @Override
    public List<CheckResult> checkStart() {
        return List.of(SignalCheck.find(settings));
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return List.of(SignalCheck.run(settings));
    }

    /** A longer text travels as a file, and the apps fold it away. */
    @Override
    public int maxTextLength() {
        return MAX_BYTES;
    }

    @Override
    public int formattedLength(String markdown) {
        return StyledText.of(markdown).text().getBytes(UTF_8).length;
    }

    @Override
    public int maxButtons() {
        return 0;
    }

    /** The indicator lasts 15 seconds. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(10);
    }

    /** Long, since a message can be edited only ten times. */
    @Override
    public Duration editInterval(Route route) {
        return Duration.ofSeconds(3);
    }
}
