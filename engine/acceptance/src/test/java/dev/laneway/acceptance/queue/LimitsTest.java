package dev.laneway.acceptance.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each stated limit, exactly at it and one past it, with a small heap. */
@Tag("e2e")
class LimitsTest extends WithProgram {
    private static final int MEBIBYTE = 1 << 20;

    private Client client;

    @BeforeEach
    void capTheHeap() {
        program.capHeap(512).set("runtimes.llm.contextTokens", 2_000_000);
    }

    @AfterEach
    void theHeapWasEnough() {
        assertThat(program.output()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void aMebibyteOfText() throws Exception {
        serve();
        String text = "é".repeat(MEBIBYTE / 2);

        assertRefused(Client.message("work", "over", text + "x"), "1 MiB");
        client.call("chat.send", Client.message("work", "under", text));
        assertThat(model.next().request().freshInput().equals(text)).isTrue();
    }

    @Test
    void twentyMebibytesOfAttachments() throws Exception {
        serve();

        assertRefused(withImages("over", 20 * MEBIBYTE + 1), "20 MiB");
        assertRefused(withImages("together", 10 * MEBIBYTE, 10 * MEBIBYTE + 1), "20 MiB");
        client.call("chat.send", withImages("under", 20 * MEBIBYTE));
        Exchange exchange = model.next();
        assertThat(exchange.request().images().stream().map(String::length))
                .singleElement()
                .matches(length -> length < 5 * MEBIBYTE);
        exchange.answer("A black square.");
        client.awaitIdle();
        client.send("work", "And in its corner?");
        model.next().answer("More black.");
        client.awaitIdle();
        assertThat(client.answers("work")).containsExactly("A black square.", "More black.");
    }

    @Test
    void aCapOfAThousandAndAWindowOfSevenDays() throws Exception {
        serve();
        client.send("work", "/queue cap:1001");
        client.send("work", "/queue debounce:604800001");
        assertThat(client.history("work", "command"))
                .hasSize(2)
                .allMatch(reply -> reply.toString().contains("Nothing changed"));

        client.send("work", "/queue followup cap:1000 drop:new debounce:7d");
        client.send("work", "first");
        Exchange first = model.next();
        IntStream.rangeClosed(1, 1001)
                .mapToObj(count -> client.request("chat.send", Client.message("work", "m" + count, "text")))
                .toList()
                .forEach(CompletableFuture::join);
        first.answer("Done.");

        assertThat(stateOf("m1000").path("position").asInt()).isEqualTo(1000);
        assertThat(stateOf("m1001").path("state").asString()).isEqualTo("rejected");
        assertThat(client.call("chat.abort", Map.of("sessionKey", "work")).path("runIds"))
                .hasSizeGreaterThanOrEqualTo(1000);
        assertThat(model.requests()).hasSize(1);
    }

    @Test
    void aMebibyteOfConfiguration() throws Exception {
        String settings = "{ messages: { queue: { cap: 1000, debounceMs: '7d' } } } //";
        String padded = settings + "x".repeat(MEBIBYTE - settings.length());

        assertThat(explain(padded).awaitExit()).isZero();
        assertStopsTheStart(padded + "x", "1 MiB");
        assertStopsTheStart("{ messages: { queue: { cap: 1001 } } }", "messages.queue.cap");
        assertStopsTheStart("{ messages: { queue: { debounceMs: 604800001 } } }", "messages.queue.debounceMs");
    }

    private void serve() throws IOException {
        program.serve();
        client = program.connect();
    }

    private JsonNode stateOf(String id) {
        return client.call("chat.send", Client.message("work", id, "text")).path("state");
    }

    private void assertRefused(Map<String, Object> message, String limit) {
        JsonNode error = client.request("chat.send", message).join().path("error");
        assertThat(error.path("code").asString("")).isEqualTo("INVALID_REQUEST");
        assertThat(error.path("message").asString()).contains(limit);
    }

    private void assertStopsTheStart(String config, String cause) throws IOException, InterruptedException {
        Program.Launch launch = explain(config);
        assertThat(launch.awaitExit()).isOne();
        assertThat(launch.output()).contains(cause).doesNotContain("\tat ");
    }

    private Program.Launch explain(String config) throws IOException {
        Path file = Files.writeString(program.home().resolve("other.json5"), config);
        return program.launch("explain", "--channel", "webchat", "--config", file.toString());
    }

    private static Map<String, Object> withImages(String id, int... sizes) {
        Map<String, Object> message = Client.message("work", id, "What is this?");
        message.put(
                "attachments",
                IntStream.of(sizes)
                        .mapToObj(size -> Map.of("mimeType", "image/png", "content", base64(size)))
                        .toList());
        return message;
    }

    /** A PNG, with zeros after its end. */
    private static String base64(int bytes) {
        return Base64.getEncoder().encodeToString(Arrays.copyOf(Picture.png(1), bytes));
    }
}
