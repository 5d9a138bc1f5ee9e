package dev.laneway.plugins.whatsapp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.net.Network;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** A started channel on a fake, whose rules it must keep. */
abstract class WhatsappFixture {
    static final String USER = "15550104711";

    final FakeWhatsapp whatsapp = newFake();
    final FakeChannelContext context = new FakeChannelContext();
    final WhatsappChannel channel = channel(whatsapp.settings());

    static FakeWhatsapp newFake() {
        try {
            return new FakeWhatsapp();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static WhatsappChannel channel(Map<String, Object> settings) {
        return new WhatsappChannel(PluginConfigs.of("channels.whatsapp", settings), Network.of(Map.of()));
    }

    static WebhookRequest.Builder signed(String secret, String body) {
        return WebhookRequest.builder("POST").header(FakeWhatsapp.SIGNATURE, FakeWhatsapp.signature(secret, body));
    }

    static OutboundMessage.Builder reply(String chat, String text) {
        return OutboundMessage.builder(Route.of("whatsapp", chat), text, "key-1");
    }

    @BeforeEach
    void start() throws Exception {
        context.start(channel);
    }

    @AfterEach
    void stop() throws Exception {
        context.stop(channel);
        whatsapp.close();
        assertThat(whatsapp.refusals()).isEmpty();
    }

    /** Returns once the engine has all that the body holds. */
    void deliver(String body) throws Exception {
        WebhookRequest request =
                signed(FakeWhatsapp.APP_SECRET, body).body(body).build();
        assertThat(channel.handle(request).status()).isEqualTo(200);
        context.awaitUntil("an empty inbox", any -> context.inbox().waiting().isEmpty());
    }

    InboundMessage receive(JsonNode message) throws Exception {
        deliver(Notifications.of(message));
        InboundMessage received = context.accepted().getLast();
        assertThat(received.id()).isEqualTo(message.path("id").asString());
        return received;
    }
}
