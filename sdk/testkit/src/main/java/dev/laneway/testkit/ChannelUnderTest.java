package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.describe;
import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/** A channel and the engine's side of it, for one contract test. Closing it stops the channel. */
final class ChannelUnderTest implements AutoCloseable {
    private final FakeChannelContext context = new FakeChannelContext();
    private final ChannelAdapterContract suite;
    private final Duration patience;
    private final WebhookCalls webhook;
    private ChannelAdapter channel;
    private boolean running;

    private ChannelUnderTest(ChannelAdapterContract suite) throws Exception {
        this.suite = suite;
        patience = suite.patience();
        webhook = new WebhookCalls(patience);
        channel = suite.createChannel();
    }

    /** Checks a rule on a new channel that is not started, and stops that afterwards. */
    static void verify(Object test, Rule rule, Check check) {
        ChannelAdapterContract suite = Contract.suiteOf(test, ChannelAdapterContract.class);
        rule.verify(() -> {
            try (ChannelUnderTest tested = new ChannelUnderTest(suite)) {
                suite.underTest = tested;
                check.on(tested);
            }
        });
    }

    /** As {@link #verify}, on a channel that is started. */
    static void verifyStarted(Object test, Rule rule, Check check) {
        verify(test, rule, tested -> {
            tested.start();
            check.on(tested);
        });
    }

    /** A reply to the message, as the engine builds it. */
    static OutboundMessage.Builder message(InboundMessage question, String text) {
        return OutboundMessage.builder(route(question), text, newKey())
                .inReplyTo(question.id())
                .answers(List.of(question.id()));
    }

    static Route route(InboundMessage message) {
        return message.route("test");
    }

    static String newKey() {
        return UUID.randomUUID().toString().substring(0, 23);
    }

    ChannelAdapterContract suite() {
        return suite;
    }

    FakeChannelContext context() {
        return context;
    }

    WebhookCalls webhook() {
        return webhook;
    }

    <T extends ChannelAdapter> T as(Class<T> capability) {
        require(capability.isInstance(channel), "the channel does not implement " + capability.getSimpleName());
        return capability.cast(channel);
    }

    int maxTextLength() {
        return channel.maxTextLength();
    }

    /** How often the channel has handed anything to the engine, in any way. */
    int arrivals() {
        return context.offers().size()
                + context.events().size()
                + context.inbox().puts();
    }

    void start() throws Exception {
        running = true;
        Contract.run("start()", patience, () -> context.start(channel));
        if (channel instanceof WebhookChannel called) {
            webhook.open(called);
        }
    }

    void stop() throws Exception {
        running = false;
        Contract.end("stop()", () -> {
            webhook.close();
            context.stop(channel);
        });
    }

    /** Starts the channel of a new process, which has the old one's stored state and nothing else of it. */
    void replace(ChannelAdapter successor) throws Exception {
        channel = successor;
        start();
    }

    void restart() throws Exception {
        stop();
        replace(suite.createChannel());
    }

    /** Has the user write, and gives the message that the engine accepted. */
    InboundMessage write(String text) throws Exception {
        suite.userWrites(text);
        return awaitAccepted(text);
    }

    SendResult send(OutboundMessage message) throws Exception {
        return attempt("send()", () -> channel.send(message));
    }

    /** Calls a method that sends. As in the engine, an exception counts as {@link SendResult.Unknown}. */
    SendResult attempt(String method, Callable<SendResult> sending) throws Exception {
        return Contract.call(method, patience, () -> {
            try {
                return sending.call();
            } catch (Exception failure) {
                return new SendResult.Unknown(failure.toString());
            }
        });
    }

    SendResult.Sent requireSent(OutboundMessage message) throws Exception {
        SendResult result = send(message);
        if (result instanceof SendResult.Sent sent) {
            return sent;
        }
        throw new AssertionError("sending " + describe(message.text()) + " gave " + result);
    }

    /** Requires that a reply is sent and shown, and gives its id. */
    String requireDelivered(InboundMessage question, String text) throws Exception {
        String id = requireSent(message(question, text).build()).messageId();
        require(awaitShown(text), "the user did not see all of " + describe(text));
        return id;
    }

    /** Runs the check while the platform works, while it refuses, and after a stop, and tells it which. */
    void inEachStateOfThePlatform(StateCheck check) throws Exception {
        check.when("while the platform worked");
        suite.platformRefusesSends();
        check.when("after platformRefusesSends()");
        stop();
        check.when("after stop()");
    }

    void requireNoPostBy(String method, Contract.Step call) throws Exception {
        List<String> before = List.copyOf(suite.userSees());
        Contract.run(method, patience, call);
        boolean isQuiet = never(() -> !suite.userSees().equals(before));
        require(isQuiet, "after " + method + " the user saw " + suite.userSees());
    }

    boolean awaitShown(String text) throws Exception {
        return eventually(() -> shows(suite.userSees(), text));
    }

    /** Whether the texts hold this one, apart from white space. */
    static boolean shows(List<String> shown, String text) {
        return String.join("", shown).replaceAll("\\s", "").contains(text.replaceAll("\\s", ""));
    }

    boolean eventually(Callable<Boolean> promised) throws Exception {
        return Contract.becomes(patience, promised);
    }

    boolean never(Callable<Boolean> forbidden) throws Exception {
        return !Contract.becomes(suite.quietPeriod(), forbidden);
    }

    /** Of the texts for 1 and up, which grow with their number, the last that fits the limit as it is and as formatted. */
    String longestFitting(IntFunction<String> texts) {
        int limit = maxTextLength();
        int fitting = 1;
        int tooLong = limit + 1;
        while (tooLong - fitting > 1) {
            int middle = (fitting + tooLong) >>> 1;
            String text = texts.apply(middle);
            if (text.length() <= limit && channel.formattedLength(text) <= limit) {
                fitting = middle;
            } else {
                tooLong = middle;
            }
        }
        return texts.apply(fitting);
    }

    /** Has the user write a text and change it while the engine is full. Gives the message once the engine has it. */
    InboundMessage changeWhileHeldUp(String text, Contract.Step change) throws Exception {
        context.answerWith(message -> new Admission.TryLater("the engine is full"));
        // A fake platform may wait until the channel has taken what it pushes.
        Future<?> writing = Contract.begin("userWrites()", ((Contract.Step) () -> suite.userWrites(text)).asCallable());
        awaitOffered(text);
        Future<?> changing = Contract.begin("the change", change.asCallable());
        require(never(() -> !context.events().isEmpty()), "it passed its message in " + context);
        context.answerWith(message -> new Admission.Accepted());
        Contract.result("userWrites()", patience, writing);
        Contract.result("the change", patience, changing);
        return awaitAccepted(text);
    }

    /** Waits for an event that is no message, and requires that it is the only one. */
    <T extends ChannelEvent> T awaitOnly(Class<T> kind) throws InterruptedException {
        context.await(any -> !context.events().isEmpty(), patience);
        List<ChannelEvent> events = context.events();
        require(
                events.size() == 1 && kind.isInstance(events.getFirst()),
                "one " + kind.getSimpleName() + " was to come to " + context);
        return kind.cast(events.getFirst());
    }

    void awaitOffered(String text) throws InterruptedException {
        require(context.await(any -> !ids(text).isEmpty(), patience), "\"" + text + "\" never came to " + context);
    }

    InboundMessage awaitAccepted(String text) throws InterruptedException {
        context.await(any -> accepted(text).isPresent(), patience);
        return accepted(text)
                .orElseThrow(() ->
                        new AssertionError("\"" + text + "\" is not accepted in " + context + webhook.refusals()));
    }

    /** Requires that these texts come to be accepted, in this order, and no others. */
    void requireAccepted(List<String> texts) throws InterruptedException {
        context.await(any -> context.accepted().size() >= texts.size(), patience);
        List<String> accepted =
                context.accepted().stream().map(InboundMessage::text).toList();
        require(accepted.equals(texts), "the user wrote " + texts + ", and the engine got " + context.offers());
    }

    void requireOneId(String text) {
        require(ids(text).size() == 1, "one message was offered under the ids " + ids(text));
    }

    @Override
    public void close() throws Exception {
        context.inbox().holdPuts(false);
        if (running) {
            stop();
        }
    }

    private Optional<InboundMessage> accepted(String text) {
        return context.accepted().stream()
                .filter(message -> message.text().equals(text))
                .findFirst();
    }

    private List<String> ids(String text) {
        return context.offers().stream()
                .map(FakeChannelContext.Offer::message)
                .filter(message -> message.text().equals(text))
                .map(InboundMessage::id)
                .distinct()
                .toList();
    }

    @FunctionalInterface
    interface Check {
        void on(ChannelUnderTest tested) throws Exception;
    }

    @FunctionalInterface
    interface StateCheck {
        void when(String state) throws Exception;
    }
}
