package dev.laneway.core.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProfileTest {
    @Test
    void eachDifferenceHasASentence() {
        Profile here = new Profile("1.0", Map.of("llm", "1.0", "dice", "2"), Map.of("main", "llm"), Set.of("http"));
        Profile there = new Profile("1.1", Map.of("llm", "1.1"), Map.of("main", "demo"), Set.of("http", "slack"));

        assertThat(here.differencesOf(there))
                .containsExactly(
                        "It runs Laneway 1.1, and this node 1.0.",
                        "It lacks the plugin dice.",
                        "Its plugin llm has the version 1.1, and this node's 1.0.",
                        "Its agent main has the runtime demo, and this node's llm.",
                        "It has the account slack, which this node lacks.");
        assertThat(here.differencesOf(here)).isEmpty();
    }
}
