package dev.laneway.plugins.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.channel.WebhookRequest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PostedTest {
    private static final String BODY = "{\"id\":\"%s\",\"chat\":\"%s\",\"text\":\"hello\"}";

    @Test
    void namesHaveAtMost200CharactersAndAWaitFourMinutes() {
        String longest = "n".repeat(200);

        assertThat(posted(BODY.formatted(longest, longest), "240000ms").waitLimit())
                .contains(Duration.ofMinutes(4));
        assertThatThrownBy(() -> posted(BODY.formatted(longest + "n", "c"), "1s"))
                .hasMessage("id has at most 200 characters.");
        assertThatThrownBy(() -> posted(BODY.formatted("1", longest + "n"), "1s"))
                .hasMessage("chat has at most 200 characters.");
        assertThatThrownBy(() -> posted(BODY.formatted("1", "c"), "240001ms")).hasMessage("wait is at most 4m.");
    }

    static Posted posted(String body, String wait) {
        return Posted.from(
                WebhookRequest.builder("POST").query("wait", wait).body(body).build());
    }
}
