package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.RunId;
import dev.laneway.sdk.channel.EditingChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** How one run's answer appears on its channel before it is finished. */
public final class ReplyStream {
    static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(1);

    private final Streaming mode;
    private final long intervalMs;
    private final Message lead;
    private final RunId run;
    private final RouteSenders senders;

    ReplyStream(Streaming wanted, Message lead, RunId run, RouteSenders senders) {
        this.lead = lead;
        this.run = run;
        this.senders = senders;
        Optional<ChannelConnection> connection =
                wanted == Streaming.OFF ? Optional.empty() : senders.connections.of(lead.route());
        boolean canEdit = connection.filter(it -> it.is(EditingChannel.class)).isPresent();
        mode = wanted == Streaming.PARTIAL && !canEdit ? Streaming.OFF : wanted;
        intervalMs = connection
                .map(it -> it.editInterval(lead.route(), DEFAULT_INTERVAL))
                .orElse(DEFAULT_INTERVAL)
                .toMillis();
    }

    public Streaming mode() {
        return mode;
    }

    /** The least time between two blocks. Those that finish in between go together, to stay within rate limits. */
    public long intervalMs() {
        return intervalMs;
    }

    /** Opens the preview of one part. The supplier is called on another thread, whenever an edit is due. */
    public Preview preview(int part, Supplier<String> draft) {
        Preview preview = new Preview(lead, run, part, draft, () -> senders.wake(lead.route()));
        senders.update(lead.route(), sender -> sender.add(preview));
        return preview;
    }

    /** The run is over. A preview that no reply has replaced stays as it is. */
    public void close() {
        if (mode == Streaming.PARTIAL) {
            senders.update(lead.route(), sender -> sender.dropPreviews(run));
        }
    }
}
