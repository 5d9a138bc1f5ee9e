package dev.laneway.plugins.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostedFuzzTest {
    private static final String BODY = "{\"id\":\"1\",\"chat\":\"a/b\",\"text\":\"hello\"}";

    @Test
    void aRequestIsReadOrRefusedByItsPart() throws Exception {
        assertThat(Fuzz.run(
                        500,
                        mutator -> mutator.oneIn(4)
                                ? List.of(BODY, mutator.text("30s"))
                                : List.of(mutator.jsonOrWorse(BODY), "30s"),
                        request -> {
                            try {
                                assertThat(PostedTest.posted(request.getFirst(), request.getLast())
                                                .text())
                                        .isNotBlank();
                                return "read";
                            } catch (IllegalArgumentException refusal) {
                                assertThat(refusal.getMessage()).containsPattern("^(The body|id|chat|text|wait) ");
                                return "refused";
                            }
                        }))
                .containsExactly("read", "refused");
    }
}
