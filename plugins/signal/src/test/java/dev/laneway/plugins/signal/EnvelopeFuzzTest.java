package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** signal-cli has confirmed what it writes, so a failure of the reading thread would lose the messages behind. */
class EnvelopeFuzzTest extends SignalFixture {
    private static final List<String> SAMPLES = """
            "dataMessage":{"message":"/queue \\uFFFC hi","groupInfo":{"groupId":"g"},"mentions":[{"uuid":"b","number":"+2","start":7,"length":1}]}
            "dataMessage":{"message":"this","quote":{"id":5,"authorUuid":"b","text":"that"},"attachments":[{"id":"f","filename":"a.png","contentType":"image/png","size":9}]}
            "dataMessage":{"remoteDelete":{"timestamp":5},"viewOnce":false}
            "editMessage":{"targetSentTimestamp":5,"dataMessage":{"message":"at 6","sticker":{}}}""".lines().map("""
                    {"result":{"envelope":{"sourceUuid":"a","sourceNumber":"+1","sourceName":"Ana","timestamp":№,%s}}}"""::formatted).toList();

    private int sent;

    @Test
    void noEnvelopeHoldsUpTheNextOrCostsTheProgram() throws Exception {
        start();

        assertThat(Fuzz.run(200, mutator -> mutator.json(mutator.numbered(SAMPLES)), this::outcomeOf))
                .containsExactly("passed over", "stored");
    }

    @Test
    void anEnvelopeThatNoInboxCouldHoldIsPassedOver() throws Exception {
        start();

        assertThat(outcomeOf(SAMPLES.getFirst().replace("№", "1").replace("queue", "x".repeat(InboxEvent.MAX_LENGTH))))
                .isEqualTo("passed over");
    }

    /** Sends the notification, and then a message that must arrive. */
    private String outcomeOf(String parameters) throws InterruptedException {
        int before = context.inbox().stored().size();
        String next = "next " + ++sent;
        signal.connections()
                .getLast()
                .print("{\"jsonrpc\":\"2.0\",\"method\":\"receive\",\"params\":" + parameters + "}");
        signal.from(USER).send(next);
        context.awaitUntil(
                next,
                any -> !context.health().isEmpty()
                        || context.accepted().reversed().stream()
                                .anyMatch(message -> message.text().equals(next)));
        assertThat(context.health()).isEmpty();
        return context.inbox().stored().size() > before + 1 ? "stored" : "passed over";
    }
}
