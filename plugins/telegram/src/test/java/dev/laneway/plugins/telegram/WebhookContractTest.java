package dev.laneway.plugins.telegram;

import static dev.laneway.plugins.telegram.TelegramFixture.USER;

import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.WebhookChannelContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class WebhookContractTest extends ChannelAdapterContract implements WebhookChannelContract, InboxChannelContract {
    @AutoClose
    private final FakeTelegram telegram;

    WebhookContractTest() throws IOException {
        telegram = new FakeTelegram();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return TelegramFixture.channelWithWebhook(telegram, TelegramFixture.WEBHOOK);
    }

    @Override
    protected void userWrites(String text) throws Exception {
        callWebhook(webhookBody(text));
    }

    @Override
    protected List<String> userSees() {
        return telegram.texts(USER);
    }

    @Override
    public String webhookBody(String text) {
        telegram.direct(USER).send(text);
        return telegram.takeUpdate();
    }

    @Override
    public WebhookRequest.Builder signed(String body) {
        WebhookRequest.Builder request = WebhookRequest.builder("POST");
        telegram.webhookHeaders().forEach(request::header);
        return request;
    }

    @Override
    public WebhookRequest.Builder forged(String body) {
        return WebhookRequest.builder("POST").header("X-Telegram-Bot-Api-Secret-Token", "0".repeat(64));
    }

    @Override
    public boolean proofCoversBody() {
        return false;
    }
}
