package dev.laneway.testkit;

import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A channel's stored inbox, in memory. It hands each event back to {@link InboxChannel#parse} and the result to its
 * {@link FakeChannelContext}: in order for each chat, with chats in parallel, and again after a stop that cut it short. An
 * event is set aside after any failure but an {@link IOException}, and after three of those.
 */
public final class FakeInbox implements Inbox {
    private static final int TRIES = 3;

    private final Monitor monitor;
    private final ChannelContext context;
    private final List<InboxEvent> stored = new ArrayList<>();
    private final Map<String, Queue<InboxEvent>> waiting = new LinkedHashMap<>();
    private final Map<String, Thread> workers = new HashMap<>();
    private final List<SetAside> setAside = new ArrayList<>();
    private @Nullable InboxChannel parser;
    private boolean isOpen = true;
    private boolean isForInboxChannel = true;
    private boolean isHeld;
    private boolean arePutsHeld;
    private boolean arePutsFailing;
    private int puts;

    FakeInbox(Monitor monitor, ChannelContext context) {
        this.monitor = monitor;
        this.context = context;
    }

    /** Whether {@link #put} fails, as it does when the disk or the inbox is full. */
    public void failPuts(boolean failing) {
        monitor.change(() -> arePutsFailing = failing);
    }

    /** Whether {@link #put} blocks before it has stored anything, as it does while the disk is slow. */
    public void holdPuts(boolean held) {
        monitor.change(() -> arePutsHeld = held);
    }

    /** Whether stored events wait, instead of being handed back. One that is being handled goes on. */
    public void hold(boolean held) {
        monitor.change(() -> {
            isHeld = held;
            startWorkers();
        });
    }

    /** How many calls of {@link #put} have begun, with those that failed or are held. */
    public int puts() {
        return monitor.read(() -> puts);
    }

    /** Every event that was ever stored, in order. */
    public List<InboxEvent> stored() {
        return monitor.read(() -> List.copyOf(stored));
    }

    /** The events that are neither handled nor set aside yet, chat by chat. */
    public List<InboxEvent> waiting() {
        return monitor.read(
                () -> waiting.values().stream().flatMap(Queue::stream).toList());
    }

    /** The events that could not be parsed, in order. */
    public List<SetAside> setAside() {
        return monitor.read(() -> List.copyOf(setAside));
    }

    @Override
    public void put(List<InboxEvent> events) throws IOException, InterruptedException {
        List<InboxEvent> batch = List.copyOf(events);
        monitor.change(() -> puts++);
        monitor.await(() -> !arePutsHeld, Monitor.FOREVER);
        Optional<String> refusal = monitor.changeAndGet(() -> store(batch));
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
    }

    @Override
    public String toString() {
        return monitor.read(() -> "inbox[waiting=" + waiting() + ", setAside=" + setAside
                + (parser == null && !waiting.isEmpty() ? ", and no channel runs that the context has started" : "")
                + "]");
    }

    void open(boolean isForInboxChannel) {
        monitor.change(() -> {
            this.isForInboxChannel = isForInboxChannel;
            isOpen = true;
        });
    }

    void handBackTo(InboxChannel channel) {
        monitor.change(() -> {
            parser = channel;
            startWorkers();
        });
    }

    /** Returns once no event is being handled. One that was cut short stays first in its line. */
    void stopHandingBack() throws InterruptedException {
        monitor.change(() -> {
            parser = null;
            workers.values().forEach(Thread::interrupt);
        });
        Contract.require(monitor.await(workers::isEmpty, Monitor.PATIENCE), "parse() went on after an interrupt");
    }

    void close() {
        monitor.change(() -> isOpen = false);
    }

    private Optional<String> store(List<InboxEvent> batch) {
        if (!isForInboxChannel) {
            throw new IllegalStateException("Only an InboxChannel may put events into the inbox");
        }
        if (!isOpen || arePutsFailing) {
            return Optional.of(isOpen ? "The store cannot write" : "The channel has stopped");
        }
        stored.addAll(batch);
        batch.forEach(event -> waiting.computeIfAbsent(event.chat(), chat -> new ArrayDeque<>())
                .add(event));
        startWorkers();
        return Optional.empty();
    }

    private void startWorkers() {
        InboxChannel channel = parser;
        if (channel != null && !isHeld) {
            waiting.forEach(
                    (chat, line) -> workers.computeIfAbsent(chat, idle -> startWorker(channel, line.element())));
        }
    }

    private Thread startWorker(InboxChannel channel, InboxEvent event) {
        return Thread.ofVirtual().name("fake-inbox").start(() -> {
            try {
                for (ChannelEvent parsed : parse(channel, event)) {
                    settle(parsed);
                }
                monitor.change(() -> remove(event));
            } catch (Throwable failure) {
                monitor.change(() -> {
                    // A stop's interrupt surfaces as many kinds of exception, and none of them is the event's fault.
                    if (parser != null) {
                        setAside.add(new SetAside(event, failure));
                        remove(event);
                    }
                });
            } finally {
                monitor.change(() -> {
                    workers.remove(event.chat());
                    startWorkers();
                });
            }
        });
    }

    private static List<ChannelEvent> parse(InboxChannel channel, InboxEvent event) throws Exception {
        for (int tries = 1; ; tries++) {
            try {
                return List.copyOf(channel.parse(event));
            } catch (IOException failure) {
                if (tries == TRIES) {
                    throw failure;
                }
                Monitor.checkInterrupt();
            }
        }
    }

    private void settle(ChannelEvent event) throws InterruptedException {
        Backoff backoff = new Backoff(Duration.ofMillis(10), Duration.ofMillis(250));
        while (context.handle(event) instanceof Admission.TryLater) {
            backoff.pause();
        }
    }

    private void remove(InboxEvent event) {
        waiting.computeIfPresent(event.chat(), (chat, line) -> {
            line.remove();
            return line.isEmpty() ? null : line;
        });
    }

    /** An event that could not be parsed, and why. */
    public record SetAside(InboxEvent event, Throwable failure) {}
}
