package dev.laneway.core.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.time.RunningCalls;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Handover;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What the workers share that hand an inbox to one started adapter. A stop throws it all away. */
final class Drain {
    /** Of an offer, with its downloads and its filters. */
    private static final Duration OFFER_LIMIT = Duration.ofMinutes(5);

    final ChannelInbox inbox;
    final Inboxes.Services services;

    /** Chats that have been let in before never wait behind the others, which anybody can open. */
    final Slots forKnownChats = new Slots(64);

    final Slots forOtherChats = new Slots(32);

    /** A message's files are in memory from their download until it is stored. */
    final Slots forFiles = new Slots(16);

    final Slots forLookingAhead = new Slots(8);

    private final Extension<ChannelAdapter> adapter;
    private final ChannelContext context;
    private final RunningCalls calls;
    private final Set<LineWorker> workers = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Drain(ChannelInbox inbox, Extension<ChannelAdapter> adapter, ChannelContext context, Inboxes.Services services) {
        this.inbox = inbox;
        this.adapter = adapter;
        this.context = context;
        this.services = services;
        calls = new RunningCalls(services.deadlines(), services.time());
    }

    void begin(Line line) {
        LineWorker worker = new LineWorker(this, line);
        workers.add(worker);
        line.onArrival = worker::wake;
        services.threads().startVirtual("The inbox of " + adapter.id(), () -> {
            try {
                worker.run();
            } finally {
                workers.remove(worker);
            }
        });
    }

    void close() {
        closed = true;
        workers.forEach(LineWorker::wake);
        calls.close(Duration.ZERO);
    }

    boolean isClosed() {
        return closed;
    }

    boolean isKnown(String chat) {
        try {
            return services.store().isKnown(adapter.id(), chat);
        } catch (StoreException e) {
            return false;
        }
    }

    CompletableFuture<List<ChannelEvent>> parse(StoredEvent stored) {
        return calls.start("The parse of the plugin " + adapter.plugin(), ChannelAdapter.TIME_LIMIT, () -> {
            InboxEvent event = services.store()
                    .read(stored)
                    .orElseThrow(() -> new IllegalStateException("its payload is missing from the store"));
            return adapter.call(
                    it -> List.copyOf(requireNonNull(((InboxChannel) it).parse(event), "it returned null")));
        });
    }

    /** Under the plugin's class loader, since its code fetches the files. */
    CompletableFuture<Admission> offer(ChannelEvent event) {
        return calls.start(
                "Fetching and storing a message of the plugin " + adapter.plugin(),
                OFFER_LIMIT,
                () -> adapter.call(it -> context.handle(event)));
    }

    boolean mayPass(ChannelEvent event) {
        return event instanceof InboundMessage message && Handover.mayPass(context, message);
    }
}
