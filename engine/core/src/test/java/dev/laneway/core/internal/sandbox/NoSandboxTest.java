package dev.laneway.core.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.Section;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A machine on which bubblewrap is not to be found. */
class NoSandboxTest {
    private static final String WAY_OUT = "agents.defaults.sandbox: \"off\"";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "allowFrom: ['*']",
                "admins: ['1'], allowFrom: ['1', '2']",
                "admins: ['1'], groups: { g: { allowFrom: ['2'] } }"
            })
    void withOthersLetInTheCheckFailsAndNoChildStarts(String rules) {
        SandboxSettings settings = settings("{ channels: { chat: { " + rules + " } } }");
        try (Sandboxes sandboxes = new Sandboxes("")) {
            sandboxes.follow(() -> settings);
            assertThatThrownBy(() -> sandboxes.check(settings, Optional.empty()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("the channel chat", WAY_OUT);
            assertThatThrownBy(NoSandboxTest::runChild)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(WAY_OUT);
        }
    }

    @Test
    void adminsAloneAreServedUnconfined() throws IOException {
        SandboxSettings settings =
                settings("{ channels: { chat: { admins: ['1'], allowFrom: ['1'], groups: { g: {} } } } }");
        try (Sandboxes sandboxes = new Sandboxes("")) {
            sandboxes.follow(() -> settings);
            assertThat(sandboxes.check(settings, Optional.empty())).contains("cannot be confined");
            assertThat(runChild()).isEqualTo('\n');
            assertThatThrownBy(() -> sandboxes.check(settings, Optional.of("somebody is paired")))
                    .hasMessageContainingAll("somebody is paired", WAY_OUT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sandbox: 'of'", "hidden: ['relative']", "writable: ['/']", "hidden: ['']"})
    void aWrongValueIsNamed(String setting) {
        assertThatThrownBy(() -> settings("{ agents: { defaults: { " + setting + " } } }"))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("agents.defaults." + setting.substring(0, setting.indexOf(':')));
    }

    private static int runChild() throws IOException {
        try (var child = ChildCommand.of("/bin/sh", List.of("-c", "echo")).start()) {
            return child.output().read();
        }
    }

    private static SandboxSettings settings(String json5) {
        Config written = ConfigFile.parse(json5, "the test");
        return SandboxSettings.from(written, Section.root(written), Set.of("chat"));
    }
}
