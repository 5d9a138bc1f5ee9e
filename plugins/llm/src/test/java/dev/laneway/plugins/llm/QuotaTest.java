package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A 429 that no wait can mend is not retried, and any other is. */
class QuotaTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OPENAI    | "type": "insufficient_quota"
            OPENAI    | "type": "requests", "code": "credit_balance_exhausted"
            OPENAI    | "type": "requests", "code": "organization_usage_limit_exceeded"
            OPENAI    | "type": "requests", "code": "organization_spend_limit_exceeded"
            OPENAI    | "type": "requests", "code": "project_spend_limit_exceeded"
            RESPONSES | "type": "requests", "code": "credit_balance_exhausted"
            ANTHROPIC | "type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}
            """)
    void aSpentQuotaFailsAtOnceAndCostsNoMessage(Protocol protocol, String fields) throws Exception {
        String body = "{\"error\": {\"message\": \"The limit is reached\", " + fields + "}}";
        rig.use(protocol).script(exchange -> exchange.respond(429, "application/json", body), says("Fine."));

        assertThat(failureOf(rig.start("hello"))).contains("The limit is reached");

        assertThat(rig.model.requests()).hasSize(1);
        rig.ask("again");
        assertThat(rig.lastRequest().transcript()).startsWith("user: hello");
    }

    @ParameterizedTest
    @EnumSource
    void aRateLimitIsRetried(Protocol protocol) throws Exception {
        rig.use(protocol)
                .script(
                        exchange ->
                                exchange.fail(429, "Rate limit reached: too many tokens per minute", "Retry-After: 0"),
                        says("Fine."));

        assertThat(rig.ask("hello")).isEqualTo("Fine.");
    }
}
