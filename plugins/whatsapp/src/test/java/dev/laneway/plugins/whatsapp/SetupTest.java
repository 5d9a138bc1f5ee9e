package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.PluginConfigs;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SetupTest {
    @AutoClose
    private final FakeWhatsapp whatsapp = WhatsappFixture.newFake();

    @Test
    void aMissingOrMalformedValueIsNamed() {
        for (String key : whatsapp.settings().keySet()) {
            assertThatThrownBy(() -> with(key, " "))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("channels.whatsapp." + key);
        }
        assertThatThrownBy(() -> with("phoneNumberId", "+1 555 010 0000")).hasMessageContaining("not the number");
        assertThatThrownBy(() -> with("accessToken", "EAA\nsecret")).message().doesNotContain("secret");
    }

    @Test
    void valuesMayBeWrittenAsTheyWereCopied() throws Exception {
        for (WhatsappChannel channel : List.of(
                with("accessToken", " Bearer " + FakeWhatsapp.TOKEN + "\n"),
                with("phoneNumberId", Long.parseLong(FakeWhatsapp.NUMBER_ID)),
                with("apiUrl", whatsapp.origin() + "/v25.0/"))) {
            assertThat(channel.checkOnline())
                    .map(CheckResult::toString)
                    .containsExactly(
                            "number +1 555-010-0000: Meta accepts the token.",
                            "webhook: Meta accepts the app secret, and has a callback address for this number.");
        }
    }

    @Test
    void theCheckAndTheStartNameTheKeyThatMetaRefuses() throws Exception {
        for (String key : List.of("accessToken", "phoneNumberId", "appSecret")) {
            assertThat(with(key, "987654321").checkOnline().getLast().remedy().orElseThrow())
                    .contains("channels.whatsapp." + key);
        }
        for (String key : List.of("accessToken", "phoneNumberId")) {
            assertThatThrownBy(() -> with(key, "987654321").start(new FakeChannelContext()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("channels.whatsapp." + key);
        }
    }

    @Test
    void anOutageAtTheStartIsNoFaultOfTheSetup() {
        whatsapp.on("number").answer(Answer.page(503));

        assertThatIOException()
                .isThrownBy(() -> WhatsappFixture.channel(whatsapp.settings()).start(new FakeChannelContext()));
    }

    @Test
    void aRateLimitAtTheStartIsNoFaultOfTheSetup() {
        whatsapp.on("number").answer(Answer.error(400, 80008, "Too many calls"));

        assertThatIOException()
                .isThrownBy(() -> WhatsappFixture.channel(whatsapp.settings()).start(new FakeChannelContext()))
                .withMessageContaining("asks to wait");
    }

    @Test
    void callsGoThroughTheProxy() throws Exception {
        Map<String, Object> settings = whatsapp.settings();
        settings.put("apiUrl", "http://graph.invalid/v25.0");
        // A proxy gets plain requests with their whole address, which the fake serves as well.
        Network network = Network.of(Map.of("HTTP_PROXY", whatsapp.origin()));

        assertThat(new WhatsappChannel(PluginConfigs.of("channels.whatsapp", settings), network).checkOnline())
                .hasSize(2)
                .allMatch(CheckResult::isPassed);
    }

    @Test
    void aProxyThatRefusesTheTunnelIsNamed() throws Exception {
        Map<String, Object> settings = whatsapp.settings();
        settings.put("apiUrl", "https://graph.invalid/v25.0");
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Thread.ofVirtual().start(new FutureTask<>(() -> {
                try (Socket client = proxy.accept()) {
                    client.getOutputStream().write("HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
                    return client.getInputStream().readAllBytes();
                }
            }));
            Network network = Network.of(Map.of("HTTPS_PROXY", "http://127.0.0.1:" + proxy.getLocalPort()));

            assertThat(new WhatsappChannel(PluginConfigs.of("channels.whatsapp", settings), network).checkOnline())
                    .singleElement()
                    .asString()
                    .contains("Cannot reach WhatsApp", "Check that the proxy");
        }
    }

    private WhatsappChannel with(String key, Object value) {
        Map<String, Object> settings = whatsapp.settings();
        settings.put(key, value);
        return WhatsappFixture.channel(settings);
    }
}
