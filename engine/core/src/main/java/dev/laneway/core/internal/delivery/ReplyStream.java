package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.RunId;
import dev.laneway.sdk.Route;
import java.time.Duration;
import java.util.function.Supplier;

/** How one run's answer appears on its channel before it is finished. */
public final class ReplyStream {
    static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(1);

    private final Streaming mode;
    private final long intervalMs;
    private final Message lead;
    private final RunId run;
    private final Previews previews;

    ReplyStream(Streaming wanted, Pace pace, Message lead, RunId run, Previews previews) {
        this.lead = lead;
        this.run = run;
        this.previews = previews;
        mode = wanted == Streaming.PARTIAL && !pace.canEdit ? Streaming.OFF : wanted;
        intervalMs = pace.intervalMs;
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
        return previews.open(ShownPreview.Place.of(lead, run, part), draft);
    }

    /** The run is over. A preview that no reply has replaced stays as it is. */
    public void close() {
        if (mode == Streaming.PARTIAL) {
            previews.close(lead.route(), run.number());
        }
    }

    /** What a channel allows on one route. */
    record Pace(boolean canEdit, long intervalMs) {
        static final Pace UNKNOWN = new Pace(false, DEFAULT_INTERVAL.toMillis());
    }

    /** Where a run's previews go. No method blocks. */
    interface Previews {
        Preview open(ShownPreview.Place place, Supplier<String> draft);

        void close(Route route, long run);
    }
}
