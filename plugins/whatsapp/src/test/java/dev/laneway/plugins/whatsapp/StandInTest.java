package dev.laneway.plugins.whatsapp;

import static dev.laneway.plugins.whatsapp.WhatsappFixture.USER;
import static dev.laneway.plugins.whatsapp.WhatsappFixture.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.testkit.FakeChannelContext;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Against crabline, which others wrote. Of the Cloud API it has the number and texts to a person. */
@Tag("e2e")
class StandInTest {
    private static final Path CRABLINE = Path.of(System.getenv()
                    .getOrDefault(
                            "LANEWAY_CI_CACHE",
                            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache")
                                    + "/laneway-ci"))
            .resolve("stand-ins/node_modules/.bin/crabline");

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void itTakesOurTextsAndWeUnderstandItsRefusals(@TempDir Path directory) throws Exception {
        assertThat(CRABLINE).as("run .ci/install-stand-ins").isExecutable();
        Process server = new ProcessBuilder(CRABLINE.toString(), "--json", "serve", "whatsapp")
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader output = server.inputReader()) {
            JsonNode manifest = JsonMapper.shared()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(output)
                    .next();
            WhatsappChannel channel =
                    channel(manifest, manifest.path("accessToken").asString());
            assertThat(channel.checkOnline()).hasSize(2).allMatch(CheckResult::isPassed);
            channel.start(new FakeChannelContext());
            try {
                for (String text : List.of("**bold** 語 🙂", "a".repeat(4096))) {
                    assertThat(channel.send(reply(USER, text).build()))
                            .isInstanceOfSatisfying(
                                    SendResult.Sent.class,
                                    sent -> assertThat(sent.messageId()).startsWith("wamid."));
                }
                assertThat(channel.send(reply("12", "hello").build()))
                        .isInstanceOf(SendResult.Refused.class)
                        .asString()
                        .contains("to must be a WhatsApp phone number");
            } finally {
                channel.stop();
            }
            assertThat(Files.readString(
                            directory.resolve(manifest.path("recorderPath").asString())))
                    .contains("\"body\":\"*bold* 語 🙂\"");
            assertThatThrownBy(() -> channel(manifest, "wrong").start(new FakeChannelContext()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("accessToken");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static WhatsappChannel channel(JsonNode manifest, String token) {
        return WhatsappFixture.channel(Map.of(
                "phoneNumberId",
                manifest.path("phoneNumberId").asString(),
                "accessToken",
                token,
                "appSecret",
                "unused",
                "verifyToken",
                "unused",
                "apiUrl",
                manifest.at("/endpoints/apiRoot").asString()));
    }
}
