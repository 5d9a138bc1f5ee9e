package dev.laneway.acceptance.load;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whatever is within the limits fits a heap of 512 MiB, and a heap with no cap does not keep what load made it take. */
@Tag("e2e")
class MemoryTest extends WithProgram {
    private static final int MEBIBYTE = 1 << 20;

    @BeforeEach
    void widenTheWindow() {
        program.set("runtimes.llm.contextTokens", 2_000_000).set("messages.queue.mode", "followup");
    }

    @AfterEach
    void theGatewayGoesOn() throws Exception {
        assertThat(program.output()).doesNotContain("OutOfMemoryError");
        assertThat(program.health()).isEqualTo(200);
    }

    /** One such letter makes Java keep two bytes for each character. */
    @Test
    void textsInAnotherScriptAreAdmittedUpToTheLimitAndThenRefused() throws IOException {
        program.capHeap(512).serve();
        Client client = program.connect().withoutEvents();
        String text = "Ж" + "x".repeat(MEBIBYTE - 2);
        for (int n = 0; n < 256; n++) {
            client.call("chat.send", Client.message("session " + n % 16, "m" + n, text));
        }

        JsonNode refusal = client.request("chat.send", Client.message("work", "over", text))
                .join()
                .path("error");
        assertThat(refusal.path("code").asString("")).isEqualTo("UNAVAILABLE");
        assertThat(refusal.path("retryable").asBoolean()).isTrue();
        IntStream.range(0, 8)
                .mapToObj(n -> program.connect().request("chat.history", Map.of("sessionKey", "session " + n)))
                .toList()
                .forEach(history ->
                        assertThat(history.join().at("/payload/messages")).hasSize(16));
    }

    @Test
    void twelveLargeImagesAtOnceAreAllAnswered() throws IOException {
        model.follow(exchange -> exchange.answer("An image."));
        program.capHeap(512).serve();
        String image = Base64.getEncoder().encodeToString(new byte[20 * MEBIBYTE]);

        try (ExecutorService senders = Executors.newCachedThreadPool()) {
            IntStream.range(0, 12)
                    .mapToObj(n -> CompletableFuture.runAsync(
                            () -> program.connect().call("chat.send", withImage("session " + n, image)), senders))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        Client client = program.connect();
        client.awaitIdle();
        IntStream.range(0, 12)
                .forEach(n -> assertThat(client.answers("session " + n)).containsExactly("An image."));
    }

    @Test
    void residentMemoryComesBackAfterAPhotoAndManyTextsAndAfterALargeImage() throws IOException {
        model.follow(exchange -> exchange.answer("Noted."));
        program.set("messages.queue.debounceMs", 0).serve();
        Client client = program.connect();
        long idle = residentMebibytes();

        client.call("chat.send", withImage("work", photo()));
        client.send("work", "/queue cap:200");
        IntStream.range(0, 150).forEach(n -> client.send("work", "text " + n));
        client.awaitIdle();
        assertThat(client.answers("work")).hasSize(151);
        assertThat(residentMebibytes()).isLessThan(idle + 500);
        eventually(() -> assertThat(residentMebibytes()).isLessThan(idle + 120));

        client.call("chat.send", withImage("other", Base64.getEncoder().encodeToString(new byte[20 * MEBIBYTE])));
        client.awaitIdle();
        eventually(() -> assertThat(residentMebibytes()).isLessThan(idle + 120));
    }

    private long residentMebibytes() throws IOException {
        return Files.readAllLines(Path.of(
                        "/proc", String.valueOf(program.gateway().handle().pid()), "status"))
                .stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElseThrow();
    }

    /** Noise, which takes 3 MB as a PNG. */
    private static String photo() throws IOException {
        BufferedImage image = new BufferedImage(1000, 1000, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 1000, 1000, new Random(1).ints(1_000_000).toArray(), 0, 1000);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return Base64.getEncoder().encodeToString(png.toByteArray());
    }

    private static Map<String, Object> withImage(String session, String base64) {
        Map<String, Object> message = Client.message(session, "image", "What is this?");
        message.put("attachments", List.of(Map.of("mimeType", "image/png", "content", base64)));
        return message;
    }
}
