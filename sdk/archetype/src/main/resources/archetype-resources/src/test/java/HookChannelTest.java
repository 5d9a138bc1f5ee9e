package ${package};

import dev.laneway.sdk.channel.*;
import dev.laneway.testkit.*;
import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import org.junit.jupiter.api.io.TempDir;

/** Inherits a test for each rule of a channel, a webhook and the inbox. It only has to play the platform. */
class HookChannelTest extends ChannelAdapterContract implements WebhookChannelContract, InboxChannelContract {
    @TempDir
    Path folder;

    @Override
    protected ChannelAdapter createChannel() {
        return new HookChannel(PluginConfigs.of("channels.\"${artifactId}\"", "secret = right"), folder);
    }

    @Override
    protected void userWrites(String text) throws Exception {
        callWebhook(webhookBody(text));
    }

    @Override
    protected List<String> userSees() throws IOException {
        Path replies = folder.resolve("replies.txt");
        return Files.exists(replies) ? Files.readAllLines(replies) : List.of();
    }

    @Override
    public String webhookBody(String text) {
        return UUID.randomUUID() + " me " + text;
    }

    @Override
    public WebhookRequest.Builder signed(String body) {
        return WebhookRequest.builder("POST").header("X-Secret", "right");
    }

    @Override
    public WebhookRequest.Builder forged(String body) {
        return WebhookRequest.builder("POST").header("X-Secret", "wrong");
    }

    @Override
    public boolean proofCoversBody() {
        return false;
    }
}
