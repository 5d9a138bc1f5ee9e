package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** A channel with every capability. It records what the platform would show, and answers as a test scripts it. */
public class RecordingChannel implements TypingChannel, EditingChannel, ReceiptChannel {
    public static final int MAX_LENGTH = 200;

    /** What people see, with edits applied. */
    public final List<OutboundMessage> posted = new CopyOnWriteArrayList<>();

    /** Every call of {@link #send}, whatever it answered. */
    public final List<OutboundMessage> tries = new CopyOnWriteArrayList<>();

    public final List<String> edits = new CopyOnWriteArrayList<>();
    public final List<Long> typedAt = new CopyOnWriteArrayList<>();
    public final List<String> marks = new CopyOnWriteArrayList<>();
    public final List<String> lifecycle = new CopyOnWriteArrayList<>();

    /** How the next sends are answered. After an unknown result, the platform has the message. */
    public final Queue<Callable<SendResult>> script = new ConcurrentLinkedQueue<>();

    public volatile Duration idempotencyWindow = Duration.ZERO;
    public volatile ChannelContext context;

    private final VirtualTime time;
    private volatile boolean cut;
    private volatile CountDownLatch hang = new CountDownLatch(1);

    public RecordingChannel(VirtualTime time) {
        this.time = time;
    }

    public Admission receive(InboundMessage message) {
        try {
            return context.receive(message);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Nothing reaches the platform until the next start. */
    void cut() {
        cut = true;
        hang.countDown();
    }

    public List<String> texts() {
        return posted.stream().map(OutboundMessage::text).toList();
    }

    public void nextSends(SendResult... results) {
        Arrays.stream(results).forEach(result -> script.add(() -> result));
    }

    /** The platform takes the next send, and its answer never comes. */
    public void hangNextSend() {
        script.add(() -> {
            hang.await();
            return new SendResult.Unknown("cut");
        });
    }

    @Override
    public void start(ChannelContext started) throws Exception {
        lifecycle.add("start");
        context = started;
        cut = false;
        hang = new CountDownLatch(1);
    }

    @Override
    public SendResult send(OutboundMessage message) throws Exception {
        if (cut) {
            return new SendResult.RetryAfter(Duration.ZERO, "cut");
        }
        assertThat(message.text().length()).isLessThanOrEqualTo(MAX_LENGTH);
        tries.add(message);
        Callable<SendResult> scripted = script.poll();
        SendResult result = scripted == null ? new SendResult.Sent("") : scripted.call();
        boolean taken = result instanceof SendResult.Sent || result instanceof SendResult.Unknown;
        synchronized (posted) {
            if (taken) {
                posted.add(message);
            }
            return result instanceof SendResult.Sent
                    ? new SendResult.Sent(Integer.toString(posted.size() - 1))
                    : result;
        }
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) {
        edits.add(message.text());
        posted.set(Integer.parseInt(messageId), message);
        return new SendResult.Sent(messageId);
    }

    @Override
    public void stop() {
        lifecycle.add("stop");
    }

    @Override
    public int maxTextLength() {
        return MAX_LENGTH;
    }

    @Override
    public Duration idempotencyWindow() {
        return idempotencyWindow;
    }

    @Override
    public Duration editInterval(Route route) {
        return Duration.ofSeconds(1);
    }

    @Override
    public void typing(Route route) {
        typedAt.add(time.now());
    }

    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(4);
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) {
        marks.add(messageId + " " + receipt);
    }
}
