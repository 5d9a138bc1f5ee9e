package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.util.RawValue;

class AnswerFuzzTest extends ImessageFixture {
    private static final List<String> SAMPLES = """
            {"ok":true,"id":7,"guid":"A"}
            {"ok":false}""".lines().toList();

    @Test
    void aSendHasAResultAndTheNextGoesThrough() throws Exception {
        context.start(channel);
        OutboundMessage reply = message(CHAT, "reply").build();

        assertThat(Fuzz.run(100, mutator -> mutator.json(mutator.pick(SAMPLES)), json -> {
                    imsg.on("send").answer(Answer.result(new RawValue(json)));
                    String outcome = channel.send(reply).getClass().getSimpleName();
                    assertThat(channel.send(reply)).isInstanceOf(SendResult.Sent.class);
                    return outcome;
                }))
                .containsExactly("Sent", "Unknown");
    }
}
