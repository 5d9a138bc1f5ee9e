package dev.laneway.benchmarks.rig;

import dev.laneway.core.Laneway;

/** Has some sessions take turns, and counts what that sends to the model. */
public final class Conversations implements Comparison.Work {
    private final Laneway laneway;
    private final LoopbackModel model;
    private final int firstSession;
    private final int sessions;
    private long turns;
    private long requests;
    private long bytes;

    public Conversations(Laneway laneway, LoopbackModel model, int firstSession, int sessions) {
        this.laneway = laneway;
        this.model = model;
        this.firstSession = firstSession;
        this.sessions = sessions;
    }

    @Override
    public void run(int messages) throws Exception {
        long requestsBefore = model.requests();
        long bytesBefore = model.bytes();
        Load.converse(laneway, firstSession, sessions, messages / sessions);
        turns += messages;
        requests += model.requests() - requestsBefore;
        bytes += model.bytes() - bytesBefore;
    }

    /** The mean for a turn. What is over one request is summaries. */
    public String traffic() {
        return "%.2f requests with %,d bytes".formatted((double) requests / turns, bytes / turns);
    }
}
