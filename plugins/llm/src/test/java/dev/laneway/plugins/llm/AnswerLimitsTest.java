package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AnswerLimitsTest {
    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 0);

    @Test
    void anEventHasAtMostAMillionTokens() throws Exception {
        // It has eight tokens besides the numbers.
        String event = "data: {\"choices\":[],\"other\":[%s0]}\n\n";

        rig.script(exchange ->
                exchange.raw(event.formatted("0,".repeat(1_000_000 - 9))).answer("Hi"));
        assertThat(rig.ask("hello")).isEqualTo("Hi");

        rig.script(exchange ->
                exchange.raw(event.formatted("0,".repeat(1_000_000 - 8))).answer("Hi"));
        assertThat(Rig.outageOf(rig.start("again"))).contains("cannot be read");
    }
}
