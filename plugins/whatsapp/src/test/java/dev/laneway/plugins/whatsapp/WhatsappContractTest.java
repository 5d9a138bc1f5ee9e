package dev.laneway.plugins.whatsapp;

import static dev.laneway.plugins.whatsapp.WhatsappFixture.USER;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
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
import dev.laneway.testkit.QuoteContract;
import dev.laneway.testkit.ReceiptChannelContract;
import dev.laneway.testkit.TypingChannelContract;
import dev.laneway.testkit.WebhookChannelContract;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

class WhatsappContractTest extends ChannelAdapterContract
        implements WebhookChannelContract,
                InboxChannelContract,
                FileSendingChannelContract,
                ButtonChannelContract,
                TypingChannelContract,
                ReceiptChannelContract,
                FormattedLengthContract,
                LateFailureContract,
                GroupContract,
                AttachmentContract,
                QuoteContract,
                ForwardContract,
                InboundEditContract,
                DeletionContract {
    private final FakeWhatsapp whatsapp = WhatsappFixture.newFake();
    private final Map<String, String> ids = new ConcurrentHashMap<>();

    @AfterEach
    void checkManners() {
        whatsapp.close();
        assertThat(whatsapp.refusals()).isEmpty();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return WhatsappFixture.channel(whatsapp.settings());
    }

    @Override
    protected void userWrites(String text) throws Exception {
        callWebhook(webhookBody(text));
    }

    @Override
    protected List<String> userSees() {
        return whatsapp.texts(USER);
    }

    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        for (String kind : List.of("text", "document")) {
            whatsapp.on(kind).times(Integer.MAX_VALUE).answer(Answer.error(400, 131026, "Message undeliverable"));
        }
    }

    @Override
    public String webhookBody(String text) {
        JsonNode message = whatsapp.from(USER).text(text);
        ids.put(text, message.path("id").asString());
        return Notifications.of(message);
    }

    @Override
    public WebhookRequest.Builder signed(String body) {
        return WhatsappFixture.signed(FakeWhatsapp.APP_SECRET, body);
    }

    @Override
    public WebhookRequest.Builder forged(String body) {
        return WhatsappFixture.signed(FakeWhatsapp.VERIFY_TOKEN, body);
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return whatsapp.files(USER).stream()
                .map(file -> Attachment.of("", file.type(), file.content().array()))
                .toList();
    }

    @Override
    public List<String> userSeesButtons() {
        return whatsapp.messages(USER).getLast().buttons();
    }

    @Override
    public void userPresses(String label) throws Exception {
        push(whatsapp.from(USER).press(whatsapp.messages(USER).getLast(), label));
    }

    @Override
    public boolean userSeesTyping() {
        return whatsapp.seesTyping(USER);
    }

    @Override
    public List<String> marksOn(String messageId) {
        return whatsapp.reaction(messageId).stream().toList();
    }

    @Override
    public void platformGivesUp(String text) throws Exception {
        for (var message : whatsapp.messages(USER)) {
            callWebhook(Notifications.status(message, message.text().equals(text) ? "failed" : "delivered"));
        }
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) throws Exception {
        push(whatsapp.from(byUser ? USER : "15550104712")
                .inGroup()
                .text((mentionsBot ? "@" + FakeWhatsapp.NUMBER + " " : "") + text));
    }

    @Override
    public List<String> groupSees() {
        return whatsapp.texts(FakeWhatsapp.GROUP);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws Exception {
        push(
                file.isImage()
                        ? whatsapp.from(USER).photo(caption, file.bytes())
                        : whatsapp.from(USER).document(caption, file.name(), file.mediaType(), file.bytes()));
    }

    @Override
    public int downloads() {
        return whatsapp.calls("lookup").size() + whatsapp.calls("download").size();
    }

    @Override
    public void userQuotes(String quoted, String text) throws Exception {
        push(whatsapp.from(USER).quoting(USER, idOf(quoted)).text(text));
    }

    @Override
    public void userForwards(String text) throws Exception {
        push(whatsapp.from(USER).forwarded().text(text));
    }

    @Override
    public void userEdits(String text, String newText) throws Exception {
        push(whatsapp.from(USER).edit(idOf(text), newText));
    }

    @Override
    public void userDeletes(String text) throws Exception {
        push(whatsapp.from(USER).revoke(idOf(text)));
    }

    private String idOf(String text) {
        return requireNonNull(ids.get(text));
    }

    private void push(JsonNode message) throws Exception {
        callWebhook(Notifications.of(message));
    }
}
