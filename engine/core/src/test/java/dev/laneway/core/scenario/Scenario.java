package dev.laneway.core.scenario;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.session.MemoryBudget;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.session.BacklogLimits;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;

/**
 * The real engine in virtual time, with an agent that does only what a test tells it and a channel that records what it
 * is sent. A message is named by its text. Each step returns once the engine has settled.
 */
public abstract class Scenario {
    protected static final String SESSION = "agent:main:chat:default:direct:user";
    protected static final String GROUP_SESSION = "agent:main:chat:default:group:room";

    /** The channel {@code chat} lets everybody in, everywhere, and has one admin. */
    private static final String OPEN_CHANNEL =
            "{ channels: { chat: { allowFrom: ['*'], admins: ['admin'], groups: { '*': {} } } } }";

    protected final VirtualTime time = new VirtualTime();
    protected final FaultyStore store;
    protected final HeldAgent agent = new HeldAgent(time);
    protected final RecordedLog log = new RecordedLog();
    protected final List<EngineEvent> events = new CopyOnWriteArrayList<>();
    protected RecordingChannel channel = new RecordingChannel(time);
    protected Laneway laneway;

    private final Map<String, MessageStatus> latest = new ConcurrentHashMap<>();
    private final List<String> changedAfterOutcome = new CopyOnWriteArrayList<>();
    private Consumer<LanewayBuilder> options = builder -> {};
    private String config = "{}";
    private String base = OPEN_CHANNEL;
    private final AtomicInteger engines = new AtomicInteger();
    private int sent;

    protected Scenario() {
        this(Suppliers.ofInstance(new MemoryStore()));
    }

    /** Each call of the opener must give a store with what the one before it held. */
    protected Scenario(Supplier<? extends Store> opener) {
        store = new FaultyStore(opener);
    }

    /** Starts the engine with these settings under {@code messages.queue}. */
    protected void queue(String settings) {
        start("{ messages: { queue: { " + settings + " } } }");
    }

    protected void start() {
        start("{}");
    }

    protected void start(String json5) {
        config = json5;
        boot();
    }

    /** Starts with this as all the configuration there is. */
    protected void startClosed(String json5) {
        base = "{}";
        start(json5);
    }

    /** Applies to every later start. */
    protected void with(Consumer<LanewayBuilder> option) {
        options = options.andThen(option);
    }

    /** The heap that each shard's waiting sessions may take, from the next start on. */
    protected void limitMemory(long bytes) {
        with(builder ->
                builder.override(binder -> binder.bind(MemoryBudget.class).toInstance(new MemoryBudget(bytes))));
    }

    protected void limitBacklog(long messages, long textBytes, long fileBytes) {
        with(builder -> builder.override(binder ->
                binder.bind(BacklogLimits.class).toInstance(new BacklogLimits(messages, textBytes, fileBytes))));
    }

    private void boot() {
        int engine = engines.incrementAndGet();
        LanewayBuilder builder = Laneway.builder()
                .config(ConfigFile.parse(config, "laneway.json5").withFallback(ConfigFile.parse(base, "laneway.json5")))
                .virtualTime(time)
                .store(store::open)
                .runtime("held", agent.runtime())
                .defaultRuntimes("held", "held")
                .channel("chat", channel)
                .onEvent(store.whileAlive(event -> record(event, engine != engines.get())));
        options.accept(builder);
        laneway = builder.start();
        time.settle();
    }

    private void record(EngineEvent event, boolean isStale) {
        events.add(event);
        // An offer to a run needs no commit, so an engine that has been taken over may still make one.
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                && !(isStale && status.state() == MessageState.STEERING)) {
            MessageStatus before = latest.put(status.message().text(), status);
            if (before != null
                    && before.state().isOutcome()
                    && before.message().number() == status.message().number()) {
                changedAfterOutcome.add(status.toString());
            }
        }
    }

    /** Kills the engine, so that nothing more of it is stored or sent, and starts another on its store. */
    protected void crash() {
        crash(Duration.ZERO);
    }

    protected void crash(Duration downtime) {
        time.settle();
        store.kill();
        channel.cut();
        restart(downtime);
    }

    /** Stops the engine cleanly, with no grace, and starts another on its store. */
    protected void restart() {
        restart(Duration.ZERO);
    }

    /** Starts a second engine on the store, and returns the first, which goes on running. */
    protected Laneway takeOver() {
        Laneway first = laneway;
        boot();
        return first;
    }

    private void restart(Duration downtime) {
        laneway.close(Duration.ZERO);
        time.advance(downtime);
        boot();
    }

    @AfterEach
    void stopEngine() {
        agent.releaseAll();
        store.mend();
        channel.cut();
        if (laneway != null) {
            laneway.close(Duration.ZERO);
        }
        store.close();
        log.close();
        assertThat(changedAfterOutcome).as("a message has exactly one outcome").isEmpty();
    }

    /** Sends each text in the direct chat of {@code user}. */
    protected void send(String... texts) {
        for (String text : texts) {
            receive(direct("user", text));
        }
    }

    protected void sendAs(String sender, String text) {
        receive(direct(sender, text));
    }

    protected void sendInGroup(String sender, String text) {
        receive(InboundMessage.group(nextId(), "room", Sender.of(sender), true).text(text));
    }

    protected InboundMessage.Builder direct(String sender, String text) {
        return InboundMessage.direct(nextId(), sender, Sender.of(sender)).text(text);
    }

    protected Admission receive(InboundMessage.Builder message) {
        Admission admission = channel.receive(message.build());
        time.settle();
        return admission;
    }

    /** Sends a command and returns its reply. */
    protected String command(String text) {
        int before = replies().size();
        send(text);
        return String.join(" ", replies().subList(before, replies().size()));
    }

    private String nextId() {
        return "m" + ++sent;
    }

    protected void pass(long millis) {
        time.advance(Duration.ofMillis(millis));
    }

    protected void pass(Duration duration) {
        time.advance(duration);
    }

    /** Answers the live run, and each run that follows, until nothing is left. */
    protected void drain() {
        do {
            agent.live().forEach(HeldRun::answer);
            pass(Duration.ofSeconds(10));
        } while (!agent.live().isEmpty());
    }

    /** The run that was started last. */
    protected HeldRun run() {
        return agent.runs().getLast();
    }

    /** Every turn so far, each as its texts with {@code +} between them. */
    protected List<String> turns() {
        return agent.runs().stream().map(HeldRun::toString).toList();
    }

    protected MessageStatus status(String text) {
        time.settle();
        return requireNonNull(latest.get(text), () -> "Nothing is known of " + text);
    }

    protected MessageState state(String text) {
        return status(text).state();
    }

    protected List<MessageState> states(String... texts) {
        return Arrays.stream(texts).map(this::state).toList();
    }

    protected List<String> replies() {
        time.settle();
        return channel.texts();
    }

    protected String lastReply() {
        return replies().getLast();
    }

    protected <E extends EngineEvent> List<E> events(Class<E> kind) {
        time.settle();
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
