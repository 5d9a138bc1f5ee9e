package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.fuzz.HttpAnswer;
import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnswerFuzzTest extends SlackFixture {
    private static final String ERRORS = """
            200 {"ok":false,"error":"missing_scope","needed":"chat:write"}
            429 {"ok":false,"error":"ratelimited"}
            """;

    private InboundMessage question;

    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
        slack.direct(USER).send("hello");
        question = awaitMessage(1);
    }

    @Test
    void aSendHasAResultAndTheNextGoesThrough() throws Exception {
        assertThat(outcomesOf(
                        "chat.postMessage",
                        "{\"ok\":true,\"channel\":\"D1\",\"ts\":\"1.2\"}",
                        () -> channel.send(answer(question, "reply").build())))
                .containsExactly("Refused", "RetryAfter", "Sent", "Unknown");
    }

    @Test
    void aFileThatGetsNoAddressIsNotInDoubt() throws Exception {
        OutboundFile file =
                new OutboundFile(question.route("slack"), Attachment.of("a", "", new byte[1]), 1, "key", List.of());

        assertThat(outcomesOf(
                        "files.getUploadURLExternal",
                        "{\"ok\":true,\"upload_url\":\"none\",\"file_id\":\"F1\"}",
                        () -> channel.sendFile(file)))
                .containsExactly("Refused", "RetryAfter");
    }

    private Set<String> outcomesOf(String method, String success, Callable<SendResult> send)
            throws InterruptedException {
        return Fuzz.run(100, mutator -> HttpAnswer.damaged(mutator, ERRORS + "200 " + success), answer -> {
            slack.on(method).answer(Answer.raw(answer.status(), Map.of(), answer.body()));
            String outcome = send.call().getClass().getSimpleName();
            assertThat(send.call()).isInstanceOf(SendResult.Sent.class);
            return outcome;
        });
    }
}
