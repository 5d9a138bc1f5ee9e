package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.plugins.signal.fake.Post;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.AttachmentContract;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.DeletionContract;
import dev.laneway.testkit.EditingChannelContract;
import dev.laneway.testkit.FileSendingChannelContract;
import dev.laneway.testkit.FormattedLengthContract;
import dev.laneway.testkit.GroupContract;
import dev.laneway.testkit.InboundEditContract;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.QuoteContract;
import dev.laneway.testkit.ReceiptChannelContract;
import dev.laneway.testkit.TypingChannelContract;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class SignalContractTest extends ChannelAdapterContract
        implements InboxChannelContract,
                FileSendingChannelContract,
                EditingChannelContract,
                TypingChannelContract,
                ReceiptChannelContract,
                FormattedLengthContract,
                GroupContract,
                AttachmentContract,
                QuoteContract,
                InboundEditContract,
                DeletionContract {
    private static final int USER = SignalFixture.USER;

    private final Map<String, Long> timestamps = new HashMap<>();
    private FakeSignalCli signal;

    @BeforeEach
    void startSignal() throws IOException {
        signal = new FakeSignalCli();
    }

    @AfterEach
    void stopSignal() throws IOException {
        signal.close();
        assertThat(signal.refusals()).isEmpty();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return SignalFixture.channel(signal.command(), FakeSignalCli.ACCOUNT);
    }

    @Override
    protected void userWrites(String text) {
        // The suite may go on to change the message before the send has returned.
        synchronized (timestamps) {
            timestamps.put(text, signal.from(USER).send(text));
        }
    }

    @Override
    protected List<String> userSees() {
        return signal.texts(SignalFixture.CHAT);
    }

    @Override
    protected void platformRefusesSends() {
        signal.on("send").times(Integer.MAX_VALUE).answer(FakeSignalCli.failure(-1, "UNREGISTERED_FAILURE", 0));
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return signal.messages(SignalFixture.CHAT).stream()
                .flatMap(message -> message.file().stream())
                .toList();
    }

    @Override
    public boolean userSeesTyping() {
        return !signal.calls("sendTyping").isEmpty();
    }

    @Override
    public List<String> marksOn(String messageId) {
        MessageId id = MessageId.parse(messageId).orElseThrow();
        return signal.reaction(id.author(), id.timestamp()).stream().toList();
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) {
        Post post = signal.from(byUser ? USER : 2).inGroup();
        if (mentionsBot) {
            post.sendMentioning("\uFFFC " + text, FakeSignalCli.BOT);
        } else {
            post.send(text);
        }
    }

    @Override
    public List<String> groupSees() {
        return signal.texts(FakeSignalCli.GROUP);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws IOException {
        signal.from(USER).attach(file.name(), file.mediaType(), file.bytes()).send(caption);
    }

    @Override
    public int downloads() {
        return signal.calls("getAttachment").size();
    }

    @Override
    public void userQuotes(String quoted, String text) {
        signal.from(USER).quoting(USER, timestampOf(quoted), quoted).send(text);
    }

    @Override
    public void userEdits(String text, String newText) {
        signal.from(USER).edit(timestampOf(text), newText);
    }

    @Override
    public void userDeletes(String text) {
        signal.from(USER).delete(timestampOf(text));
    }

    private long timestampOf(String text) {
        synchronized (timestamps) {
            return timestamps.get(text);
        }
    }
}
