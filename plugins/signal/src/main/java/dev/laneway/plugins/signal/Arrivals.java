package dev.laneway.plugins.signal;

import dev.laneway.sdk.channel.InboxEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** What signal-cli has handed over and the inbox does not hold yet. Nobody else has these messages any more. */
final class Arrivals {
    private static final Logger LOG = LoggerFactory.getLogger(Arrivals.class);

    private final String account;
    private final BlockingQueue<InboxEvent> events = new LinkedBlockingQueue<>();

    /** Each edit has a timestamp of its own, which the next edit names in place of the first. */
    private final Recent<MessageId, Long> firstTimestamps = new Recent<>();

    Arrivals(String account) {
        this.account = account;
    }

    /** Takes a notification, and never blocks. */
    void add(String method, JsonNode parameters) {
        if (!method.equals("receive")) {
            return;
        }
        JsonNode envelope = parameters.at("/result/envelope");
        JsonNode failure = parameters.at("/result/exception");
        if (failure.isObject()) {
            LOG.warn(
                    "signal-cli could not read a message: {}",
                    failure.path("type").asString("").replaceAll("\\W", ""));
        }
        String sender = envelope.path("sourceUuid").asString("");
        JsonNode content = StoredEnvelope.content(envelope);
        if (sender.isEmpty() || !content.isObject()) {
            return;
        }
        long own = envelope.path("timestamp").asLong(0);
        long target = envelope.at("/editMessage/targetSentTimestamp")
                .asLong(content.at("/remoteDelete/timestamp").asLong(own));
        long first = firstTimestamps.get(new MessageId(sender, target)).orElse(target);
        if (envelope.has("editMessage")) {
            firstTimestamps.put(new MessageId(sender, own), first);
        }
        try {
            events.add(new StoredEnvelope(account, first, envelope).toEvent());
        } catch (IllegalArgumentException tooLarge) {
            // A failure of this thread would lose the messages that signal-cli has written behind it.
            LOG.warn("A Signal message is passed over. {}", tooLarge.getMessage());
        }
    }

    /** Moves all that has come to the list. If nothing has, it waits this long. */
    void moveTo(List<InboxEvent> list, Duration patience) throws InterruptedException {
        InboxEvent first = events.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (first != null) {
            list.add(first);
            events.drainTo(list);
        }
    }
}
