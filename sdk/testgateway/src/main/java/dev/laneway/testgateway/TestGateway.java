package dev.laneway.testgateway;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;

/**
 * The real engine, with its queue in memory, on a clock that moves only in {@link #advance}. It has a channel of its
 * own, {@value #CHANNEL}, and a {@link HeldAgent}, so that a test supplies only the plugin under test.
 *
 * <p>Sending, and reading replies, states or health, lets the engine do all that it can without time passing. A plugin
 * that waits for something real, such as a socket, is not waited for: use {@link #await} for what follows from that. For
 * one thread at a time.
 */
public final class TestGateway implements AutoCloseable {
    /** The id of the gateway's own channel. It lets everybody in. */
    public static final String CHANNEL = "test";

    private static final String USER = "user";

    private final VirtualTime time = new VirtualTime();
    private final HeldAgent agent = new HeldAgent(time);
    private final TestChannel channel = new TestChannel();
    private final Map<String, Long> numbers = new ConcurrentHashMap<>();
    private final Map<Long, MessageState> states = new ConcurrentHashMap<>();
    private final Map<String, InboundMessage> written = new HashMap<>();
    private final List<String> replies = new CopyOnWriteArrayList<>();
    private final PluginJars jars;
    private final LanewayBuilder builder;
    private Laneway engine;

    TestGateway(LanewayBuilder builder, PluginJars jars) {
        Store store = new MemoryStore();
        this.jars = jars;
        this.builder = builder.virtualTime(time)
                .store(() -> store)
                .pluginDirectory(jars.directory())
                .pluginDataDirectory(jars.stateRoot())
                .runtime(HeldAgent.ID, agent::run)
                .defaultRuntimes(HeldAgent.ID, HeldAgent.ID)
                .channel(CHANNEL, channel)
                .onEvent(this::record);
        engine = start(this.builder, time);
    }

    public static TestGatewayBuilder builder() {
        return new TestGatewayBuilder();
    }

    /** Sends each text, or command, in the direct chat of the sender {@code user}. */
    public void send(String... texts) {
        for (String text : texts) {
            sendAs(USER, text);
        }
    }

    /** Sends a text in that sender's direct chat, which is a session of its own. */
    public void sendAs(String sender, String text) {
        receive(direct(sender, text).build());
    }

    /** Sends a file of any type in the direct chat of {@code user}. */
    public void sendFile(String caption, Attachment file) {
        receive(direct(USER, caption)
                .file(file.name(), file.mediaType(), 0, file::open)
                .build());
    }

    /** As {@link #sendAs}, for a filter or a command that blocks. Returns once the message is settled or waits. */
    public Future<Admission> beginSending(String sender, String text) {
        return begin(direct(sender, text).build());
    }

    /** Hands any message to the engine, as the channel {@value #CHANNEL}. */
    public Admission receive(InboundMessage message) {
        return handle(message);
    }

    /** Hands any event to the engine, as the channel {@value #CHANNEL}. */
    public Admission handle(ChannelEvent event) {
        return Calls.result(time, "Handing over " + event, begin(event));
    }

    /** Edits the latest message that was sent with this text. */
    public Admission edit(String text, String newText) {
        InboundMessage old = written(text);
        Route route = old.route(CHANNEL);
        InboundMessage.Builder edited = old.isGroup()
                ? InboundMessage.group(old.id(), route.chat(), old.sender(), old.isAddressed())
                : InboundMessage.direct(old.id(), route.chat(), old.sender());
        written.put(newText, old);
        return handle(new ChannelEvent.Edited(edited.account(route.account())
                .thread(route.thread())
                .text(newText)
                .build()));
    }

    /** Deletes the latest message that was sent with this text. */
    public Admission delete(String text) {
        InboundMessage old = written(text);
        Route route = old.route(CHANNEL);
        return handle(new ChannelEvent.Deleted(route.account(), route.chat(), old.id()));
    }

    /** Presses one of {@link #buttons()} as the sender {@code user}. */
    public void press(String label) {
        pressAs(USER, label);
    }

    /** Presses one of {@link #buttons()}. The chat counts as a group unless it has the sender's name. */
    public void pressAs(String sender, String label) {
        OutboundMessage question = latestQuestion().orElseThrow(() -> new AssertionError("No reply had buttons"));
        Button button = question.buttons().stream()
                .filter(offered -> offered.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no button \"" + label + "\", only " + buttons()));
        Route route = question.route();
        String id = UUID.randomUUID().toString();
        InboundMessage.Builder press = route.chat().equals(sender)
                ? InboundMessage.direct(id, route.chat(), Sender.of(sender))
                : InboundMessage.group(id, route.chat(), Sender.of(sender), true);
        receive(press.account(route.account())
                .thread(route.thread())
                .text(button.command())
                .build());
    }

    /** Calls a channel's webhook as its platform would, with no port in between. The engine's limits apply. */
    public WebhookResponse webhook(String channelId, WebhookRequest request) {
        return Calls.result(time, "The webhook of " + channelId, beginWebhook(channelId, request));
    }

    /** As {@link #webhook}, for a request that blocks. Returns once it is answered or waits. */
    public Future<WebhookResponse> beginWebhook(String channelId, WebhookRequest request) {
        Laneway called = engine;
        return Calls.begin(time, () -> called.webhook(channelId, request));
    }

    /** Moves the engine's clock. Quiet windows, time limits and back-off elapse, each at its own time. */
    public void advance(Duration duration) {
        time.advance(duration);
    }

    /** The agent that runs the turns, unless the test chose another runtime. */
    public HeldAgent agent() {
        return agent;
    }

    /** Every reply and notice that was stored, on any channel, in order and unsplit. */
    public List<String> replies() {
        time.settle();
        return List.copyOf(replies);
    }

    /** What the channel {@value #CHANNEL} was given to send, chunk by chunk. */
    public List<OutboundMessage> sent() {
        time.settle();
        return channel.sent();
    }

    /** The files that the channel {@value #CHANNEL} was given to send, in order. */
    public List<Attachment> files() {
        time.settle();
        return channel.files();
    }

    /** The labels of the latest buttons that the channel {@value #CHANNEL} has shown. */
    public List<String> buttons() {
        return latestQuestion().stream()
                .flatMap(question -> question.buttons().stream())
                .map(Button::label)
                .toList();
    }

    /** The state of the message with this text, as people read it: {@code waiting}, {@code answered} and so on. */
    public String state(String text) {
        time.settle();
        String state = statesByText().get(text);
        if (state == null) {
            throw new AssertionError("No message \"" + text + "\" was admitted, only " + numbers.keySet());
        }
        return state;
    }

    /** Why each event that is set aside in a channel's inbox could not be parsed, oldest first. */
    public List<String> setAside() {
        time.settle();
        return engine.inbox().list(Integer.MAX_VALUE).stream()
                .filter(InboxAdmin.Item::setAside)
                .map(InboxAdmin.Item::problem)
                .toList();
    }

    /** The quiet window that a new session on this channel gets. */
    public Duration quietWindow(String channelId) {
        return engine.settings(channelId, "").debounce().value();
    }

    /** The health of a configured channel; empty if no plugin provides it. */
    public Optional<Health> health(String channelId) {
        time.settle();
        return Optional.ofNullable(engine.channels().get(channelId));
    }

    /** What the plugin with this id is given as its state directory, if it asks for one. */
    public Path stateDirectory(String pluginId) {
        return jars.stateRoot().resolve(pluginId);
    }

    /**
     * Waits in real time, while the engine's clock stands still.
     *
     * @param what for the message of the failure, after 30 seconds
     */
    public void await(String what, Callable<Boolean> condition) throws Exception {
        long began = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - began > Calls.PATIENCE.toNanos()) {
                throw new AssertionError("Waited in vain for " + what + ". The messages are " + statesByText()
                        + ", the replies " + replies + " and the channels " + engine.channels());
            }
            // The condition is the author's own, and has no way to signal.
            Thread.sleep(10);
        }
    }

    /** Stops the engine with no grace, and starts another on the same queue and state. Live runs are resumed. */
    public void restart() {
        engine.close(Duration.ZERO);
        engine = start(builder, time);
    }

    /** The engine itself, for what this class does not offer. The SDK's compatibility promise does not cover it. */
    public Laneway engine() {
        return engine;
    }

    @Override
    public void close() {
        try (jars) {
            engine.close(Duration.ZERO);
        }
    }

    private static InboundMessage.Builder direct(String sender, String text) {
        return InboundMessage.direct(UUID.randomUUID().toString(), sender, Sender.of(sender))
                .text(text);
    }

    private Future<Admission> begin(ChannelEvent event) {
        if (event instanceof InboundMessage message) {
            written.put(message.text(), message);
        }
        return Calls.begin(time, () -> channel.handle(event));
    }

    /** An edited message is there under each text that it has had. */
    private Map<String, String> statesByText() {
        Map<String, String> byText = new TreeMap<>();
        numbers.forEach((text, number) ->
                byText.put(text, requireNonNull(states.get(number)).id()));
        return byText;
    }

    private InboundMessage written(String text) {
        InboundMessage message = written.get(text);
        if (message == null) {
            throw new AssertionError("No message \"" + text + "\" was sent, only " + written.keySet());
        }
        return message;
    }

    private Optional<OutboundMessage> latestQuestion() {
        return sent().reversed().stream()
                .filter(chunk -> !chunk.buttons().isEmpty())
                .findFirst();
    }

    /** A gateway skips a broken plugin and goes on. A test that did so could pass without its subject. */
    private static Laneway start(LanewayBuilder builder, VirtualTime time) {
        Laneway engine = builder.start();
        time.settle();
        List<String> problems = engine.setup().plugins().stream()
                .flatMap(plugin -> plugin.problem().map(problem -> plugin.id() + ": " + problem).stream())
                .toList();
        if (!problems.isEmpty()) {
            engine.close(Duration.ZERO);
            throw new SetupException(String.join("\n", problems));
        }
        return engine;
    }

    private void record(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)) {
            states.put(status.message().number(), status.state());
            numbers.put(status.message().text(), status.message().number());
        } else if (event instanceof EngineEvent.Replied(Utterance reply)) {
            replies.add(reply.text());
        }
    }
}
