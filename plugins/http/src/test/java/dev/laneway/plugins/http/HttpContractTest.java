package dev.laneway.plugins.http;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.PluginConfigs;
import dev.laneway.testkit.WebhookChannelContract;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.json.JsonMapper;

class HttpContractTest extends ChannelAdapterContract implements WebhookChannelContract {
    private static final String TOKEN = "the-token-of-the-shop";

    private final AtomicInteger ids = new AtomicInteger();
    private final ReplyReceiver shop = new ReplyReceiver(TOKEN);

    HttpContractTest() throws IOException {}

    @AfterEach
    void stopServer() {
        shop.close();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return new HttpChannel(PluginConfigs.of(
                "channels.http", Map.of("clients.shop.token", TOKEN, "clients.shop.replyUrl", shop.url())));
    }

    @Override
    protected void userWrites(String text) throws Exception {
        callWebhook(webhookBody(text));
    }

    @Override
    protected List<String> userSees() {
        return shop.replies.stream().map(reply -> reply.get("text").asString()).toList();
    }

    @Override
    protected void platformRefusesSends() {
        shop.status = 403;
    }

    @Override
    public String webhookBody(String text) {
        return JsonMapper.shared()
                .writeValueAsString(Map.of("id", "m" + ids.incrementAndGet(), "chat", "7", "text", text));
    }

    @Override
    public WebhookRequest.Builder signed(String body) {
        return WebhookRequest.builder("POST").header("Authorization", "Bearer " + TOKEN);
    }

    @Override
    public WebhookRequest.Builder forged(String body) {
        return WebhookRequest.builder("POST").header("Authorization", "Bearer " + TOKEN + "x");
    }

    @Override
    public boolean proofCoversBody() {
        return false;
    }
}
