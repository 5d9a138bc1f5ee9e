package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A channel and the engine's side of it, for one contract test. Closing it stops the channel. */
final class ChannelUnderTest implements AutoCloseable {
    private final FakeChannelContext context = new FakeChannelContext();
    private final Duration patience;
    private ChannelAdapter channel;
    private boolean running;

    ChannelUnderTest(ChannelAdapter channel, Duration patience) {
        this.channel = channel;
        this.patience = patience;
    }

    FakeChannelContext context() {
        return context;
    }

    int maxTextLength() {
        return channel.maxTextLength();
    }

    void start() throws Exception {
        running = true;
        Contract.call("start()", patience, () -> {
            channel.start(context);
            return context;
        });
    }

    void stop() throws Exception {
        running = false;
        Contract.end("stop()", channel::stop);
    }

    /** Starts the channel of a new process, which has the old one's stored state and nothing else of it. */
    void replace(ChannelAdapter successor) throws Exception {
        channel = successor;
        start();
    }

    SendResult answer(InboundMessage question, String text) throws Exception {
        String key = UUID.randomUUID().toString().substring(0, 23);
        OutboundMessage message = OutboundMessage.builder(question.route("test"), text, key)
                .inReplyTo(question.id())
                .build();
        return Contract.call("send()", patience, () -> {
            try {
                return channel.send(message);
            } catch (Exception failure) {
                return new SendResult.Unknown(failure.toString());
            }
        });
    }

    void awaitOffered(String text) throws InterruptedException {
        require(context.await(any -> !ids(text).isEmpty(), patience), "\"" + text + "\" never came to " + context);
    }

    InboundMessage awaitAccepted(String text) throws InterruptedException {
        context.await(any -> accepted(text).isPresent(), patience);
        return accepted(text).orElseThrow(() -> new AssertionError("\"" + text + "\" is not accepted in " + context));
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
}
