package dev.laneway.sdk.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ToolPolicyTest {
    private static final List<String> TOOLS = List.of("read", "write", "wipe");

    @Test
    void theStrictestListThatMatchesDecides() {
        assertThat(rules("*", "", "", "")).isEqualTo("[ALLOW, ALLOW, ALLOW]");
        assertThat(rules("*", "", "w*", "wipe")).isEqualTo("[ALLOW, ASK, ASK_ADMIN]");
        assertThat(rules("*", "", "write", "*")).isEqualTo("[ASK_ADMIN, ASK_ADMIN, ASK_ADMIN]");
        assertThat(rules("wipe read", "wi*", "wipe", "wipe")).isEqualTo("[ALLOW, DENY, DENY]");
    }

    @Test
    void askingAboutAToolOffersItButALoneStarOffersNothing() {
        assertThat(rules("read", "", "write", "")).isEqualTo("[ALLOW, ASK, DENY]");
        assertThat(rules("read", "", "*", "")).isEqualTo("[ASK, DENY, DENY]");
        assertThat(rules("", "", "", "*")).isEqualTo("[DENY, DENY, DENY]");
    }

    @Test
    void anEntryMayHaveThePrefixOrSpacesAndAMistypedOneIsFound() {
        ToolPolicy policy = ToolPolicy.of(List.of("*"), List.of(), List.of(" files__write ", "Wipe"), List.of("r.ad"))
                .withPrefix("files__");

        assertThat(TOOLS.stream().map(policy::ruleFor).toList()).hasToString("[ALLOW, ASK, ALLOW]");
        assertThat(policy.unmatched(TOOLS)).containsExactly("Wipe", "r.ad");
    }

    private static String rules(String allow, String deny, String ask, String askAdmin) {
        ToolPolicy policy = ToolPolicy.of(words(allow), words(deny), words(ask), words(askAdmin));
        return TOOLS.stream().map(policy::ruleFor).toList().toString();
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
