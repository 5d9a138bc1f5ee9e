package dev.laneway.plugins.slack;

import static dev.laneway.plugins.slack.SlackFixture.DIRECT;
import static dev.laneway.plugins.slack.SlackFixture.USER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.AttachmentContract;
import dev.laneway.testkit.ButtonChannelContract;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.DeletionContract;
import dev.laneway.testkit.EditingChannelContract;
import dev.laneway.testkit.FileSendingChannelContract;
import dev.laneway.testkit.FormattedLengthContract;
import dev.laneway.testkit.ForwardContract;
import dev.laneway.testkit.GroupContract;
import dev.laneway.testkit.InboundEditContract;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.QuoteContract;
import dev.laneway.testkit.ReceiptChannelContract;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class SlackContractTest extends ChannelAdapterContract
        implements InboxChannelContract,
                FileSendingChannelContract,
                ButtonChannelContract,
                EditingChannelContract,
                ReceiptChannelContract,
                FormattedLengthContract,
                GroupContract,
                AttachmentContract,
                QuoteContract,
                ForwardContract,
                InboundEditContract,
                DeletionContract {
    private final Map<String, String> ids = new HashMap<>();
    private FakeSlack slack;

    @BeforeEach
    void startSlack() throws IOException {
        slack = new FakeSlack();
    }

    @AfterEach
    void stopSlack() {
        slack.close();
        assertThat(slack.refusals()).isEmpty();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return new SlackChannel(SlackFixture.config(slack));
    }

    @Override
    protected void userWrites(String text) {
        synchronized (ids) {
            ids.put(text, slack.direct(USER).send(text));
        }
    }

    @Override
    protected List<String> userSees() {
        return slack.texts(DIRECT);
    }

    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        for (String method : List.of("chat.postMessage", "chat.update", "files.completeUploadExternal")) {
            slack.on(method).times(Integer.MAX_VALUE).answer(Answer.error("is_archived"));
        }
    }

    @Override
    public OptionalInt unconfirmed() {
        return OptionalInt.of(slack.sockets().unacknowledged());
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return slack.files(DIRECT);
    }

    @Override
    public List<String> userSeesButtons() {
        return slack.buttons(DIRECT);
    }

    @Override
    public void userPresses(String label) {
        slack.press(DIRECT, USER, label);
    }

    @Override
    public List<String> marksOn(String messageId) {
        return slack.reactions(messageId);
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) {
        slack.channel(byUser ? USER : "U8").send((mentionsBot ? SlackFixture.BOT + " " : "") + text);
    }

    @Override
    public List<String> groupSees() {
        return slack.texts(FakeSlack.CHANNEL);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws IOException {
        slack.direct(USER).attach(file.name(), file.mediaType(), file.bytes()).send(caption);
    }

    @Override
    public int downloads() {
        return slack.calls("download").size();
    }

    @Override
    public void userQuotes(String quoted, String text) {
        slack.direct(USER).inThread(idOf(quoted)).send(text);
    }

    @Override
    public void userForwards(String text) {
        slack.direct(USER).share("Somebody", text).send("");
    }

    @Override
    public void userEdits(String text, String newText) {
        slack.edit(idOf(text), newText);
    }

    @Override
    public void userDeletes(String text) {
        slack.delete(idOf(text));
    }

    // The channel may have a message before the thread that wrote it has its id.
    private String idOf(String text) {
        synchronized (ids) {
            return ids.get(text);
        }
    }
}
