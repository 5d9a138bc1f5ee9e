package dev.laneway.acceptance.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.WithProgram;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("e2e")
class HttpChannelTest extends WithProgram {
    private static final String SHOP = "the-token-of-the-shop";
    private static final String DESK = "the-token-of-the-desk";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @BeforeEach
    void serve() throws IOException {
        echo();
        program.set("channels.http.clients.shop.token", SHOP)
                .set("channels.http.clients.desk.token", DESK)
                .serve();
    }

    private String post(String token, String query, String id, String chat, String text) throws Exception {
        URI hook = program.address("/hooks/http" + query);
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(hook)
                        .header("Authorization", "Bearer " + token)
                        .POST(HttpRequest.BodyPublishers.ofString(
                                "{\"id\":\"%s\",\"chat\":\"%s\",\"text\":\"%s\"}".formatted(id, chat, text)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body().strip();
    }

    private static String answered(String text) {
        return "200 {\"outcome\":\"answered\",\"text\":\"re: " + text + "\"}";
    }

    @Test
    void eachClientAndChatHasItsOwnIdsAndSessionAndAnAnswerOutlastsAKill() throws Exception {
        assertThat(post("wrong", "", "1", "a", "no")).startsWith("401");
        assertThat(post(SHOP, "?wait=2m", "1", "a", "first")).isEqualTo(answered("first"));
        assertThat(post(SHOP, "?wait=2m", "1", "b", "second")).isEqualTo(answered("second"));
        assertThat(post(DESK, "?wait=2m", "1", "a", "third")).isEqualTo(answered("third"));
        assertThat(post(DESK, "?wait=2m", "1", "../shop/a", "fourth")).isEqualTo(answered("fourth"));
        assertThat(model.requests())
                .hasSize(4)
                .filteredOn(request -> request.toString().contains("first"))
                .hasSize(1);

        assertThat(post(SHOP, "", "2", "a", "stored")).startsWith("202");
        program.gateway().kill();
        program.serve();
        assertThat(post(SHOP, "?wait=2m", "1", "a", "first")).isEqualTo(answered("first"));
        assertThat(post(SHOP, "?wait=2m", "2", "a", "stored")).startsWith("200 {\"outcome\":\"answered\"");
    }
}
