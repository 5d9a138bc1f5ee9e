package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.testkit.FakeTurn;
import org.junit.jupiter.api.Test;

class TokenReportTest extends EveryDialect {
    @Test
    void theTokensOfEveryModelCallAreReportedAsTheServerCountsThem() throws Exception {
        rig.script(exchange -> exchange.callTools(Rig.errand("look")), Rig.says("done"));

        FakeTurn turn = rig.start("go");
        turn.awaitAnswer();

        long input = model.requests().stream().mapToLong(ModelRequest::tokens).sum();
        assertThat(turn.tokens()).isEqualTo(new FakeTurn.Tokens(input, 2));
    }
}
