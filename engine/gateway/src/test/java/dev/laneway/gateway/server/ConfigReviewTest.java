package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.PluginInfo;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConfigReviewTest {
    private static final String ON_A_LINE = "laneway.json5: 2: runtimes.llm.apiKey cannot be used: none is set";
    private static final String ON_SEVERAL =
            "laneway.json5: 2-4: agents.entries.support.settings.apiKey cannot be used: none is set";

    @Test
    void aFaultThatSpansLinesIsListedByItself() {
        assertThat(faultsIn(ON_A_LINE + "; " + ON_SEVERAL)).containsExactly(ON_A_LINE, ON_SEVERAL);
    }

    @Test
    void aFaultThatSpansLinesIsTheFilesAndNotThePlugins() {
        assertThat(faultsIn(ON_SEVERAL)).containsExactly(ON_SEVERAL);
        assertThat(faultsIn("its constructor threw")).isEmpty();
    }

    private static List<String> faultsIn(String problem) {
        return ConfigReview.faultsOf(new PluginInfo("llm", "1", Optional.empty(), "", List.of(), Optional.of(problem)));
    }
}
