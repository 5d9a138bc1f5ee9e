package dev.laneway.core.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.config.Section;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.scenario.RecordingChannel;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.runtime.TurnMessage;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PresenceTest {
    private final VirtualTime time = new VirtualTime();
    private final EventStream events = new EventStream(time);
    private final Map<Long, Entry> stored = new ConcurrentHashMap<>();
    private final CountDownLatch answering = new CountDownLatch(1);
    private final AtomicInteger calls = new AtomicInteger();

    private final RecordingChannel channel = new RecordingChannel(time);

    @AfterEach
    void release() {
        answering.countDown();
    }

    private void follow(ChannelAdapter adapter) throws Exception {
        PluginHost host = PluginHost.builder().channel("chat", adapter).load(ConfigFactory.empty());
        host.activate(Set.of(), true);
        List<Extension<ChannelAdapter>> built = new ArrayList<>();
        host.watchChannels(new Extensions.ChannelWatcher() {
            @Override
            public void added(Extension<ChannelAdapter> added) {
                built.add(added);
            }

            @Override
            public void removed(String id) {}
        });
        ChannelConnections connections = new ChannelConnections();
        connections.add(new ChannelConnection(built.getFirst(), new Deadlines(time, time), () -> {}));
        Store store = (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? method.invoke(stored, arguments)
                        : Optional.ofNullable(stored.get((Long) arguments[0])));
        Guice.createInjector(binder -> {
                    binder.bind(ChannelConnections.class).toInstance(connections);
                    binder.bind(DeliverySettings.class)
                            .toInstance(new DeliverySettings(Section.root(ConfigFactory.empty())));
                    binder.bind(new Key<Optional<Cluster>>() {}).toInstance(Optional.empty());
                    binder.bind(EventStream.class).toInstance(events);
                    binder.bind(Secrets.class).toInstance(new Secrets());
                    binder.bind(Store.class).toInstance(store);
                    binder.bind(Timekeeper.class).toInstance(time);
                    binder.bind(Threads.class).toInstance(time);
                })
                .getInstance(Presence.class)
                .follow(events);
    }

    private Entry entry(long number, MessageProgress progress, long admittedAt) {
        Origin origin = new Origin(
                Route.of("chat", "chat" + number), Sender.of("ana"), TurnMessage.Role.USER, Set.of(), false, true);
        Handling handling = new Handling(Mode.FOLLOWUP, 0, List.of(), null);
        return new Entry(
                new Message(number, "m" + number, "session", origin, Content.of("hello"), handling, admittedAt),
                progress);
    }

    private Entry waiting(long number) {
        return entry(number, MessageProgress.QUEUED, time.wallClock());
    }

    private Entry answered(long number, long admittedAt) {
        return entry(number, MessageProgress.QUEUED.ended(MessageState.ANSWERED, Reason.NONE), admittedAt);
    }

    private void publish(Entry entry) {
        events.publish(new EngineEvent.MessageChanged(new MessageStatus(entry, 0)));
    }

    @Test
    void aMillionWaitingChatsMakeFewCallsToAPlatformThatIsSlow() throws Exception {
        follow(new RecordingChannel(time) {
            @Override
            public void typing(Route route) {
                calls.incrementAndGet();
                Uninterruptibles.awaitUninterruptibly(answering);
            }

            @Override
            public void mark(Route route, String messageId, Receipt receipt) {
                typing(route);
            }
        });
        for (int number = 0; number < 1_000_000; number++) {
            publish(waiting(number));
            if (number % 10_000 == 0) {
                events.drained().join();
            }
        }
        time.settle();
        assertThat(calls).hasValueBetween(2, 64);

        answering.countDown();
        time.settle();
        assertThat(calls).hasValueBetween(65, 1000);
    }

    @Test
    void aRepeatedEventMarksNothingAgain() throws Exception {
        follow(channel);
        publish(waiting(1));
        publish(waiting(1));
        publish(answered(1, time.wallClock()));
        time.settle();
        channel.typedAt.clear();
        time.advance(Duration.ofMinutes(1));

        assertThat(channel.marks).containsExactly("m1 WAITING", "m1 NONE");
        assertThat(channel.typedAt).isEmpty();
    }

    @Test
    void whatEndedWhileEventsWereLostIsNoLongerShown() throws Exception {
        follow(channel);
        publish(waiting(1));
        publish(waiting(2));
        stored.put(1L, answered(1, time.wallClock()));
        stored.put(2L, waiting(2));
        time.settle();
        channel.marks.clear();
        channel.typedAt.clear();

        events.publish(new EngineEvent.FellBehind());
        time.advance(Duration.ofSeconds(4));
        assertThat(channel.marks).containsExactly("m1 NONE");
        assertThat(channel.typedAt).hasSize(1);

        // The lost mark of an older message is cleared twice: by the new listener, and by the first, which is still
        // there.
        publish(answered(3, time.wallClock() - 60_000));
        time.settle();
        assertThat(channel.marks).containsExactly("m1 NONE", "m3 NONE", "m3 NONE");
    }
}
