package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The cursor passes a row only once it is handled, so a row that always fails would stop the channel for good. */
class RowFuzzTest extends ImessageFixture {
    private static final int ROWS_AT_ONCE = 25;
    private static final String SAMPLE = """
            {"text":"Laneway, /queue hi","sender":"tel:+1555","sender_name":"Ana","chat_guid":"iMessage;+;chat100","is_group":true,
             "is_from_me":false,"destination_caller_id":"bot@example.org","created_at":"2999-01-01T00:00:00Z",
             "thread_originator_guid":"A","reply_to_text":"before",
             "attachments":[{"transfer_name":"a.png","mime_type":"image/png","total_bytes":9,"original_path":"a"}]}""";

    private int sent;

    @BeforeEach
    void start() throws Exception {
        context.start(channel);
    }

    @Test
    void noRowHoldsUpTheNext() throws Exception {
        assertThat(Fuzz.run(
                        12,
                        mutator -> Stream.generate(() -> mutator.json(SAMPLE))
                                .limit(ROWS_AT_ONCE)
                                .toList(),
                        this::outcomeOf))
                .contains("some stored");
    }

    @Test
    void aRowThatNoInboxCouldHoldIsPassedOver() throws Exception {
        assertThat(outcomeOf(List.of(SAMPLE.replace("queue", "x".repeat(InboxEvent.MAX_LENGTH)))))
                .isEqualTo("passed over");
    }

    /** Adds the rows, and then a message that must arrive. */
    private String outcomeOf(List<String> rows) throws InterruptedException {
        int before = context.inbox().stored().size();
        String next = "next " + ++sent;
        for (String row : rows) {
            imsg.receive(USER, "", JsonMapper.shared().readValue(row, new TypeReference<Map<String, Object>>() {}));
        }
        imsg.receive(USER, next);
        context.awaitUntil(
                next,
                any -> !context.health().isEmpty()
                        || context.accepted().reversed().stream()
                                .anyMatch(message -> message.text().equals(next)));
        assertThat(context.health()).isEmpty();
        return context.inbox().stored().size() > before + 1 ? "some stored" : "passed over";
    }
}
