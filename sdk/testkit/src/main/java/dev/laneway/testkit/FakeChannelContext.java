package dev.laneway.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The engine as a channel sees it, in memory. Unless it is scripted, it accepts each id of a chat once and calls a
 * repeat a duplicate. It lets everybody in and opens no attachment. Start a new channel on the same context to
 * simulate a restart. An {@link InboxChannel} must be started with {@link #start}, or it gets no event back.
 */
public final class FakeChannelContext implements ChannelContext {
    private static final List<ChatCommand> COMMANDS = List.of(
            new ChatCommand("queue", "Show or change how messages are queued", true),
            new ChatCommand("steer", "Add a message to the live run", true),
            new ChatCommand("followup", "Run a message after the live run", true),
            new ChatCommand("stop", "Stop the live run and cancel what waits", false),
            new ChatCommand("status", "Show the state of this session", false),
            new ChatCommand("new", "Start a fresh conversation", false),
            new ChatCommand("approve", "Approve what the agent asks", true),
            new ChatCommand("deny", "Deny what the agent asks", true),
            new ChatCommand("choose", "Choose one of the answers that the agent offers", true),
            new ChatCommand("help", "List the commands", false));

    private final Monitor monitor = new Monitor();
    private final FakeChannelState state = new FakeChannelState();
    private final FakeInbox inbox = new FakeInbox(monitor, this);
    private final List<ChatCommand> commands = new ArrayList<>(COMMANDS);
    private final List<ChannelEvent> events = new ArrayList<>();
    private final Map<Identity, Outcome> outcomes = new HashMap<>();
    private final List<Offer> offers = new ArrayList<>();
    private final List<Health> health = new ArrayList<>();
    private final Set<Identity> seen = new HashSet<>();
    private final Queue<Admission> nextAnswers = new ArrayDeque<>();
    private volatile Script script = message -> new Admission.Accepted();

    /** Starts the channel as the engine does. From then on, an {@link InboxChannel} gets its stored events back. */
    public void start(ChannelAdapter channel) throws Exception {
        inbox.open(channel instanceof InboxChannel);
        channel.start(this);
        if (channel instanceof InboxChannel parser) {
            inbox.handBackTo(parser);
        }
    }

    /** Stops the channel as the engine does. Its inbox takes events until it has stopped, and keeps them for the next. */
    public void stop(ChannelAdapter channel) throws Exception {
        inbox.stopHandingBack();
        try {
            channel.stop();
        } finally {
            inbox.close();
        }
    }

    /** Adds to {@link #commands()}, as another plugin's command does. */
    public void addCommand(ChatCommand command) {
        monitor.change(() -> commands.add(command));
    }

    /** Ends a message, for whoever calls {@link #awaitOutcome} now or later. */
    public void end(InboundMessage message, Outcome outcome) {
        monitor.change(() -> outcomes.put(Identity.of(message), outcome));
    }

    /** Gives these answers to the next messages or other events, one each, ahead of any script. */
    public void answerNext(Admission... answers) {
        monitor.change(() -> nextAnswers.addAll(List.of(answers)));
    }

    /** Decides on each message from now on. An accepted id that was accepted before still counts as a duplicate. */
    public void answerWith(Script script) {
        this.script = script;
    }

    /** Every call of {@link #receive} that was answered, in order. */
    public List<Offer> offers() {
        return monitor.read(() -> List.copyOf(offers));
    }

    /** The messages that were accepted, in order. */
    public List<InboundMessage> accepted() {
        return offers().stream()
                .filter(offer -> offer.answer() instanceof Admission.Accepted)
                .map(Offer::message)
                .toList();
    }

    /** The edits, deletions and failed sends that did not get {@link Admission.TryLater}, in order. */
    public List<ChannelEvent> events() {
        return monitor.read(() -> List.copyOf(events));
    }

    /** Waits up to 30 s until one of {@link #events()} is of this kind, and gives the latest. */
    public <T extends ChannelEvent> T awaitEvent(Class<T> kind) throws InterruptedException {
        return awaitLatest(kind, this::events);
    }

    /** Every report, in order. */
    public List<Health> health() {
        return monitor.read(() -> List.copyOf(health));
    }

    /** Waits up to 30 s until at least so many messages are accepted, and gives them all. */
    public List<InboundMessage> awaitAccepted(int count) throws InterruptedException {
        awaitUntil(count + " accepted messages", context -> context.accepted().size() >= count);
        return accepted();
    }

    /** Waits up to 30 s until a report of this kind has come, and gives the latest. */
    public <T extends Health> T awaitHealth(Class<T> kind) throws InterruptedException {
        return awaitLatest(kind, this::health);
    }

    /** Waits up to 30 s for a condition on the offers, events, reports or inbox. It is tested whenever they change. */
    public void awaitUntil(String what, Predicate<FakeChannelContext> condition) throws InterruptedException {
        if (!await(condition, Monitor.PATIENCE)) {
            throw new AssertionError("Waited in vain for " + what + " in " + this);
        }
    }

    @Override
    public Admission receive(InboundMessage message) throws InterruptedException {
        Monitor.checkInterrupt();
        Optional<Admission> next = monitor.changeAndGet(() -> Optional.ofNullable(nextAnswers.poll()));
        Admission scripted = next.isPresent() ? next.get() : script.answer(message);
        return monitor.changeAndGet(() -> {
            boolean repeat = scripted instanceof Admission.Accepted && !seen.add(Identity.of(message));
            Admission answer = repeat ? new Admission.Duplicate() : scripted;
            offers.add(new Offer(message, answer));
            return answer;
        });
    }

    @Override
    public FakeChannelState state() {
        return state;
    }

    @Override
    public Admission handle(ChannelEvent event) throws InterruptedException {
        return switch (event) {
            case InboundMessage message -> receive(message);
            case ChannelEvent.Edited edited -> record(event, isKnown(Identity.of(edited.message())));
            case ChannelEvent.Deleted deleted ->
                record(event, isKnown(new Identity(deleted.account(), deleted.chat(), deleted.messageId())));
            case ChannelEvent.SendFailed failed -> record(event, true);
        };
    }

    @Override
    public FakeInbox inbox() {
        return inbox;
    }

    @Override
    public Optional<Outcome> awaitOutcome(InboundMessage message, Duration limit) throws InterruptedException {
        Monitor.checkInterrupt();
        Identity identity = Identity.of(message);
        if (!isKnown(identity)) {
            return Optional.empty();
        }
        monitor.await(() -> outcomes.containsKey(identity), limit);
        return monitor.read(() -> Optional.ofNullable(outcomes.get(identity)));
    }

    @Override
    public List<ChatCommand> commands() {
        return monitor.read(() -> List.copyOf(commands));
    }

    @Override
    public void report(Health report) {
        monitor.change(() -> health.add(report));
    }

    @Override
    public String toString() {
        return "context[offers=" + offers() + ", events=" + events() + ", health=" + health() + ", " + inbox + "]";
    }

    boolean await(Predicate<FakeChannelContext> condition, Duration limit) throws InterruptedException {
        return monitor.await(() -> condition.test(this), limit);
    }

    private <T> T awaitLatest(Class<T> kind, Supplier<List<? super T>> all) throws InterruptedException {
        awaitUntil(kind.getSimpleName(), context -> all.get().stream().anyMatch(kind::isInstance));
        return kind.cast(all.get().stream().filter(kind::isInstance).toList().getLast());
    }

    private boolean isKnown(Identity identity) {
        return monitor.read(() -> seen.contains(identity));
    }

    private Admission record(ChannelEvent event, boolean isKnown) throws InterruptedException {
        Monitor.checkInterrupt();
        return monitor.changeAndGet(() -> {
            Admission answer = requireNonNullElse(
                    nextAnswers.poll(),
                    isKnown ? new Admission.Accepted() : new Admission.Ignored("no such message is known"));
            if (!(answer instanceof Admission.TryLater)) {
                events.add(event);
            }
            return answer;
        });
    }

    /** A message that the channel handed over, and the answer that it got. */
    public record Offer(InboundMessage message, Admission answer) {}

    /** Answers a message on the channel's thread, and may block. */
    @FunctionalInterface
    public interface Script {
        Admission answer(InboundMessage message) throws InterruptedException;
    }

    private record Identity(String account, String chat, String id) {
        static Identity of(InboundMessage message) {
            Route route = message.route("test");
            return new Identity(route.account(), route.chat(), message.id());
        }
    }
}
