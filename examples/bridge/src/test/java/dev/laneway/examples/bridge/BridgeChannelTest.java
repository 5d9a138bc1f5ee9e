package dev.laneway.examples.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.testkit.AttachmentContract;
import dev.laneway.testkit.ButtonChannelContract;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.DeletionContract;
import dev.laneway.testkit.FileSendingChannelContract;
import dev.laneway.testkit.FormattedLengthContract;
import dev.laneway.testkit.ForwardContract;
import dev.laneway.testkit.GroupContract;
import dev.laneway.testkit.InboundEditContract;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.LateFailureContract;
import dev.laneway.testkit.PluginConfigs;
import dev.laneway.testkit.QuoteContract;
import dev.laneway.testkit.WebhookChannelContract;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class BridgeChannelTest extends ChannelAdapterContract
        implements WebhookChannelContract,
                InboxChannelContract,
                FileSendingChannelContract,
                ButtonChannelContract,
                InboundEditContract,
                DeletionContract,
                QuoteContract,
                ForwardContract,
                GroupContract,
                AttachmentContract,
                LateFailureContract,
                FormattedLengthContract {
    private static final String CHAT = "direct";

    @AutoClose
    private final FakeChatService service = new FakeChatService();

    private final Map<String, String> idsByText = new ConcurrentHashMap<>();

    BridgeChannelTest() throws IOException {}

    @Test
    void theTimeTheAliasAndTheLanguageAreKept() {
        JsonNode update = message("hej")
                .put("time", "2026-03-01T08:00:00Z")
                .put("verifiedEmail", "user@example.org")
                .put("language", "sv");
        InboundMessage message = (InboundMessage) Updates.read(update).getFirst();
        assertThat(message.sentAt()).contains(Instant.parse("2026-03-01T08:00:00Z"));
        assertThat(message.senderAliases()).containsExactly("user@example.org");
        assertThat(message.attributes()).isEqualTo(Map.of("language", "sv"));
    }

    /** The second test case of RFC 4231. */
    @Test
    void theSignatureIsHmacSha256() {
        assertThat(new Signer("Jefe").sign("what do ya want for nothing?".getBytes(UTF_8)))
                .isEqualTo("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    }

    @Override
    protected ChannelAdapter createChannel() {
        return new BridgeChannel(
                PluginConfigs.of("channels.bridge", Map.of("url", service.url(), "secret", FakeChatService.SECRET)));
    }

    @Override
    protected void userWrites(String text) throws Exception {
        callWebhook(webhookBody(text));
    }

    @Override
    protected List<String> userSees() {
        return service.texts(CHAT);
    }

    @Override
    protected void platformRefusesSends() {
        service.refuses = true;
    }

    @Override
    public String webhookBody(String text) {
        return message(text).toString();
    }

    @Override
    public WebhookRequest.Builder signed(String body) {
        return WebhookRequest.builder("POST").header("X-Signature", FakeChatService.SIGNER.sign(body.getBytes(UTF_8)));
    }

    @Override
    public WebhookRequest.Builder forged(String body) {
        return WebhookRequest.builder("POST").header("X-Signature", new Signer("a guess").sign(body.getBytes(UTF_8)));
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return service.posts(CHAT, "data")
                .map(post -> Attachment.of("", "", post.get("data").binaryValue()))
                .toList();
    }

    @Override
    public List<String> userSeesButtons() {
        return buttons().findValuesAsString("label");
    }

    @Override
    public void userPresses(String label) throws Exception {
        JsonNode button = buttons().get(userSeesButtons().indexOf(label));
        callWebhook(update("press").set("command", button.get("command")).toString());
    }

    @Override
    public void userEdits(String text, String newText) throws Exception {
        callWebhook(update("edit")
                .put("id", idsByText.get(text))
                .put("text", newText)
                .toString());
    }

    @Override
    public void userDeletes(String text) throws Exception {
        callWebhook(update("delete").put("id", idsByText.get(text)).toString());
    }

    @Override
    public void userQuotes(String quoted, String text) throws Exception {
        callWebhook(message(text).put("replyTo", idsByText.get(quoted)).toString());
    }

    @Override
    public void userForwards(String text) throws Exception {
        callWebhook(message(text).put("forwardedFrom", "Somebody").toString());
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) throws Exception {
        callWebhook(message(text)
                .put("chat", "team")
                .put("group", true)
                .put("from", byUser ? "user" : "other")
                .put("mentioned", mentionsBot)
                .toString());
    }

    @Override
    public List<String> groupSees() {
        return service.texts("team");
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws Exception {
        ObjectNode message = message(caption);
        message.putArray("files")
                .addObject()
                .put("name", file.name())
                .put("mediaType", file.mediaType())
                .put("data", file.bytes());
        callWebhook(message.toString());
    }

    @Override
    public int downloads() {
        return 0;
    }

    @Override
    public void platformGivesUp(String text) throws Exception {
        JsonNode post = service.posts(CHAT, "text").toList().get(userSees().indexOf(text));
        callWebhook(update("undelivered")
                .put("reason", "blocked")
                .set("reference", post.get("reference"))
                .toString());
    }

    private JsonNode buttons() {
        return service.posts(CHAT, "buttons").toList().getLast().get("buttons");
    }

    private ObjectNode message(String text) {
        ObjectNode message = update("message").put("text", text);
        idsByText.put(text, message.get("id").asString());
        return message;
    }

    private static ObjectNode update(String type) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("type", type)
                .put("id", UUID.randomUUID().toString())
                .put("chat", CHAT)
                .put("from", "user");
    }
}
