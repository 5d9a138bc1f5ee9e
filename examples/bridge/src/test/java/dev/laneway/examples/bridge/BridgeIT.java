package dev.laneway.examples.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.testgateway.TestGateway;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BridgeIT {
    @Test
    void aPressedButtonApprovesAndTheFileArrives() throws Exception {
        try (FakeChatService service = new FakeChatService();
                TestGateway gateway = TestGateway.builder()
                        .jar(Path.of(System.getProperty("plugin.jar")))
                        .config("{ channels: { bridge: { url: '%s', secret: '%s', allowFrom: ['me'] } } }"
                                .formatted(service.url(), FakeChatService.SECRET))
                        .runtime("reporter", BridgeIT::report)
                        .start()) {
            post(gateway, "'type': 'message', 'id': '1', 'text': 'sales'");
            gateway.await("the question", () -> !service.texts("direct").isEmpty());
            String approve = service.posts("direct", "buttons")
                    .toList()
                    .getFirst()
                    .at("/buttons/0/command")
                    .asString();

            post(gateway, "'type': 'press', 'id': '2', 'command': '" + approve + "'");
            gateway.await(
                    "the file", () -> service.posts("direct", "data").findAny().isPresent());
            assertThat(service.posts("direct", "data")
                            .toList()
                            .getFirst()
                            .get("data")
                            .binaryValue())
                    .asString(UTF_8)
                    .isEqualTo("Report on sales");
        }
    }

    private static RunResult report(Turn turn) throws IOException, InterruptedException {
        if (!turn.ask(Question.approval("Write this report?", turn.prompt())).isApproved()) {
            return RunResult.answer("No report was written.");
        }
        byte[] report = ("Report on " + turn.prompt()).getBytes(UTF_8);
        turn.reply().sendFile(Attachment.of("report.txt", "text/plain", report));
        return RunResult.done();
    }

    private static void post(TestGateway gateway, String members) {
        byte[] body = ("{'chat': 'direct', 'from': 'me', " + members + "}")
                .replace('\'', '"')
                .getBytes(UTF_8);
        WebhookRequest request = WebhookRequest.builder("POST")
                .header("X-Signature", FakeChatService.SIGNER.sign(body))
                .body(body)
                .build();
        assertThat(gateway.webhook("bridge", request).status()).isEqualTo(200);
    }
}
