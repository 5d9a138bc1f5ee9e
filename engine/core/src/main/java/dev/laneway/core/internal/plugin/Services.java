package dev.laneway.core.internal.plugin;

import dev.laneway.core.api.Kind;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.TypingChannel;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.filter.ReplyFilter;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import dev.laneway.sdk.runtime.SteerableRuntime;
import java.util.List;
import java.util.stream.Stream;
import org.pf4j.PluginRuntimeException;

/** The interfaces under which a service file may list an extension. */
final class Services {
    private Services() {}

    /** Its kind's own, and then each capability, since an author may well name the interface that the class implements. */
    static List<Class<?>> of(Kind kind) {
        return switch (kind) {
            case CHANNEL ->
                List.of(
                        kind.type(),
                        BotChannel.class,
                        ButtonChannel.class,
                        EditingChannel.class,
                        FileSendingChannel.class,
                        InboxChannel.class,
                        ReceiptChannel.class,
                        TypingChannel.class,
                        WebhookChannel.class,
                        OnlineCheck.class);
            case RUNTIME -> List.of(kind.type(), SteerableRuntime.class, ForgettingRuntime.class, OnlineCheck.class);
            case FILTER -> List.of(kind.type(), ReplyFilter.class);
            case DROP_STRATEGY, DEBOUNCE_DEFAULTS, TOOL, COMMAND, LISTENER -> List.of(kind.type());
        };
    }

    /** Whether a class that is listed under one of a kind's interfaces is of that kind. An online check may be of another. */
    static boolean isOf(Kind kind, Class<?> listed) {
        if (Stream.of(Kind.CHANNEL, kind, Kind.RUNTIME)
                .noneMatch(any -> any.type().isAssignableFrom(listed))) {
            throw new PluginRuntimeException(
                    listed.getName() + " is an online check, but neither a channel nor a runtime");
        }
        return kind.type().isAssignableFrom(listed);
    }
}
