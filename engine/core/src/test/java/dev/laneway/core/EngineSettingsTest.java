package dev.laneway.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Mode;
import dev.laneway.sdk.runtime.RunResult;
import org.junit.jupiter.api.Test;

class EngineSettingsTest {
    @Test
    void aRunningEngineGoesByTheSettingsThatReplaceItsOwn() {
        try (Laneway laneway =
                        builder("{ agents: { defaults: { runtime: 'a' } } }").start();
                Setup changed = builder(
                                "{ agents: { defaults: { runtime: 'b' } }, messages: { queue: { mode: 'collect' } } }")
                        .inspect()) {
            assertThat(laneway.ask("s", "hi").join().text()).isEqualTo("a");

            laneway.setup().settings.set(changed.settings.get());

            assertThat(laneway.ask("s", "hi").join().text()).isEqualTo("b");
            assertThat(laneway.settings("app", "s").mode().value()).isEqualTo(Mode.COLLECT);
        }
    }

    private static LanewayBuilder builder(String config) {
        return Laneway.builder()
                .config(config)
                .runtime("a", turn -> RunResult.answer("a"))
                .runtime("b", turn -> RunResult.answer("b"));
    }
}
