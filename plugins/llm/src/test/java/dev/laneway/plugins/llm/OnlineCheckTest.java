package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ScriptedTools;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code laneway doctor --online} gets from the runtime. */
class OnlineCheckTest extends EveryDialect {
    @Test
    void eachModelGetsOneTinyCallAndARowOfItsOwn() throws Exception {
        rig.set("fallbacks", List.of(Map.of("model", ScriptedModel.UNKNOWN_MODEL)))
                .script(says("OK"));

        List<CheckResult> rows = check();

        assertThat(rows).extracting(CheckResult::isPassed).containsExactly(true, false);
        assertThat(rows.getFirst().subject()).contains("scripted");
        assertThat(rows.getLast().subject()).contains(ScriptedModel.UNKNOWN_MODEL);
        assertThat(rows.getLast().toString()).containsAnyOf("runtimes.llm.fallbacks", "ollama pull");
        assertThat(model.requests())
                .filteredOn(request -> request.model().equals("scripted"))
                .singleElement()
                .matches(request -> request.tokens() < 500);
    }

    @Test
    void aModelThatSpendsItsFewTokensOnReasoningPasses() throws Exception {
        rig.script(exchange -> exchange.thinkOn("Well").reachOutputLimit());

        assertThat(check()).singleElement().matches(CheckResult::isPassed);
    }

    @Test
    void aWrongKeyIsNamedButNotShown() throws Exception {
        rig.set("apiKey", "sk-secret-0123456789")
                .script(exchange -> exchange.fail(401, "Incorrect key sk-secret-0123456789"));

        CheckResult row = check().getFirst();

        assertThat(row.remedy().orElseThrow()).contains("runtimes.llm.apiKey");
        assertThat(row.toString()).doesNotContain("sk-secret");
    }

    @Test
    void eachMcpServerHasARow() throws Exception {
        try (ScriptedTools tools = ScriptedTools.start()) {
            rig.set("mcpServers.box", tools.config())
                    .set("mcpServers.dead.command", "false")
                    .script(says("OK"));

            assertThat(check())
                    .hasSize(3)
                    .anyMatch(row -> row.subject().contains("box") && row.isPassed())
                    .anyMatch(row -> row.subject().contains("dead") && !row.isPassed());
        }
    }

    private List<CheckResult> check() throws InterruptedException {
        return OnlineCheck.class.cast(rig.runtime()).checkOnline();
    }
}
