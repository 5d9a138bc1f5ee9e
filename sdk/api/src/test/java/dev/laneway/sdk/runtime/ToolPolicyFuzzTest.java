package dev.laneway.sdk.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolPolicyFuzzTest {
    private static final String NAME = "files__read_all_the_files_of_a_directory";

    @Test
    void anyEntryMatchesOrDoesNot() throws Exception {
        assertThat(Fuzz.run(
                        500,
                        mutator -> mutator.text(mutator.pick(List.of("files__*", "*read*y", "*e*s"))),
                        entry -> ToolPolicy.of(List.of(entry), List.of(), List.of(), List.of())
                                .ruleFor(NAME)
                                .name()))
                .containsExactly("ALLOW", "DENY");
    }
}
