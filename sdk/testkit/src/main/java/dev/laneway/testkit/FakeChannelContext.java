package dev.laneway.testkit;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The engine as a channel sees it, in memory. Unless it is scripted, it accepts each id of a chat once and calls a
 * repeat a duplicate. It lets everybody in and opens no attachment. Start a new channel on the same context to
 * simulate a restart.
 */
public final class FakeChannelContext implements ChannelContext {
    private static final List<ChatCommand> COMMANDS = List.of(
            new ChatCommand("queue", "Show or change how messages are queued", true),
            new ChatCommand("steer", "Add a message to the live run", true),
            new ChatCommand("followup", "Run a message after the live run", true),
            new ChatCommand("stop", "Stop the live run and cancel what waits", false),
            new ChatCommand("status", "Show the state of this session", false),
            new ChatCommand("new", "Start a fresh conversation", false),
            new ChatCommand("help", "List the commands", false));

    private final Monitor monitor = new Monitor();
    private final FakeChannelState state = new FakeChannelState();
    private final List<Offer> offers = new ArrayList<>();
    private final List<Health> health = new ArrayList<>();
    private final Set<Identity> seen = new HashSet<>();
    private final Queue<Admission> nextAnswers = new ArrayDeque<>();
    private volatile Script script = message -> new Admission.Accepted();

    /** Gives these answers to the next messages, one each, ahead of any script. */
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
        awaitUntil(kind.getSimpleName(), context -> context.health().stream().anyMatch(kind::isInstance));
        return kind.cast(health().stream().filter(kind::isInstance).toList().getLast());
    }

    /** Waits up to 30 s for a condition on the offers or reports. It is tested whenever they change. */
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
        throw new UnsupportedOperationException();
    }

    @Override
    public Inbox inbox() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Outcome> awaitOutcome(InboundMessage message, Duration limit) throws InterruptedException {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<ChatCommand> commands() {
        return COMMANDS;
    }

    @Override
    public void report(Health report) {
        monitor.change(() -> health.add(report));
    }

    @Override
    public String toString() {
        return "context[offers=" + offers() + ", health=" + health() + "]";
    }

    boolean await(Predicate<FakeChannelContext> condition, Duration limit) throws InterruptedException {
        return monitor.await(() -> condition.test(this), limit);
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
