package com.example.irc;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * IRC never delivers a line again, so each goes into the engine's inbox as it comes. Each connection is used once: when it
 * ends, the engine starts the channel again, with back-off.
 */
public final class IrcChannel implements InboxChannel {
    private final IrcSettings settings;

    private volatile @Nullable IrcConnection connection;

    @Inject
    IrcChannel(@PluginConfig Config config) {
        settings = IrcSettings.from(config);
    }

    @Override
    public void start(ChannelContext context) throws InterruptedException, IOException {
        IrcConnection opening = new IrcConnection(settings, context.inbox(), context::report);
        connection = opening;
        opening.open();
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        return List.of(IrcEvents.parse(event));
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        IrcConnection current = connection;
        return current == null
                ? IrcConnection.NOT_CONNECTED
                : current.say(message.route().chat(), IrcLines.of(message.text()));
    }

    @Override
    public void stop() throws InterruptedException {
        IrcConnection closing = connection;
        connection = null;
        if (closing != null) {
            closing.close();
        }
    }

    /** Short, because servers let only a line or two through each second, and a send has a time limit. */
    @Override
    public int maxTextLength() {
        return 400;
    }
}
