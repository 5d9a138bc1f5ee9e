package dev.laneway.gateway.openclaw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.SetupException;
import org.junit.jupiter.api.Test;

class TranslationFuzzTest extends TranslationFixture {
    private static final String SAMPLE = """
            {"models":{"providers":{"lab":{"baseUrl":"http://127.0.0.1:9/v1","apiKey":{"source":"env","id":"KEY"},"api":"openai-completions","models":[{"id":"small","contextWindow":8000}]}}},
             "agents":{"defaults":{"model":{"primary":"lab/small","fallbacks":["big"]},"models":{"openai/large":{"alias":"big"}},"heartbeat":{"every":"2h","target":"telegram","to":"-5:topic:9"}},"list":[{"id":"Home","model":"ollama/qwen3"},{"id":"work"}]},
             "bindings":[{"agentId":"work","match":{"channel":"discord","guildId":"8"}},{"agentId":"home","match":{"channel":"telegram","peer":{"kind":"group","id":"-5"}}}],
             "messages":{"queue":{"mode":"collect","cap":5,"byChannel":{"discord":"followup"}}},
             "mcp":{"servers":{"files":{"command":"a","args":["b"],"env":{"C":"d"}}}},"tools":{"deny":["files__write*"]},
             "channels":{"telegram":{"botToken":"${BOT}","dmPolicy":"allowlist","allowFrom":[1,"tg:2"],"groups":{"-5":{"allowFrom":[1],"topics":{"9":{"enabled":false}}}},"accounts":{"desk":{"botToken":"1:a"}}},
              "discord":{"guilds":{"8":{"users":["1"],"channels":{"9":{"allow":true}}}}},"slack":{"channels":{"C00000001":{"users":["U00000001"]}}}}}""";

    @Test
    void halfOfASurrogatePairCanBeWrittenDown() throws Exception {
        assertThat(translate("{ mcp: { servers: { a: { command: 'b\\ud800😀' } } } }")
                        .getString("runtimes.llm.mcpServers.a.command"))
                .isEqualTo("b\ud800😀");
    }

    @Test
    void aFileIsRefusedOrBecomesOneThatCanBeRead() throws Exception {
        assertThat(Fuzz.run(200, mutator -> mutator.jsonOrWorse(SAMPLE), json -> {
                    try {
                        assertThat(translate(new String(json.getBytes(UTF_8), UTF_8))
                                        .isResolved())
                                .isTrue();
                        return "translated";
                    } catch (SetupException refusal) {
                        assertThat(refusal.getMessage()).contains("openclaw.json");
                        return "refused";
                    }
                }))
                .containsExactly("refused", "translated");
    }
}
