package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.util.RawValue;

class AnswerFuzzTest extends SignalFixture {
    private static final List<String> SAMPLES = """
            {"timestamp":7,"results":[{"type":"SUCCESS"}]}
            {"timestamp":7,"results":[{"type":"RATE_LIMIT_FAILURE","retryAfterSeconds":9}]}
            {"timestamp":7,"results":[{"type":"NETWORK_FAILURE"},{"type":"IDENTITY_FAILURE"}]}""".lines().toList();

    @Test
    void aSendHasAResultAndTheNextGoesThrough() throws Exception {
        start();
        OutboundMessage reply = OutboundMessage.builder(Route.of("signal", CHAT), "reply", "key")
                .build();

        assertThat(Fuzz.run(100, mutator -> mutator.json(mutator.pick(SAMPLES)), json -> {
                    signal.on("send").answer(Answer.result(new RawValue(json)));
                    String outcome = channel.send(reply).getClass().getSimpleName();
                    assertThat(channel.send(reply)).isInstanceOf(SendResult.Sent.class);
                    return outcome;
                }))
                .containsExactly("Refused", "RetryAfter", "Sent", "Unknown");
    }
}
