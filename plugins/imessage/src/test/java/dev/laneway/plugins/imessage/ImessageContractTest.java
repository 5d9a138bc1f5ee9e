package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.AttachmentContract;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.FileSendingChannelContract;
import dev.laneway.testkit.FormattedLengthContract;
import dev.laneway.testkit.GroupContract;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.LateFailureContract;
import dev.laneway.testkit.QuoteContract;
import dev.laneway.testkit.TypingChannelContract;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class ImessageContractTest extends ChannelAdapterContract
        implements InboxChannelContract,
                FileSendingChannelContract,
                TypingChannelContract,
                FormattedLengthContract,
                GroupContract,
                AttachmentContract,
                QuoteContract,
                LateFailureContract {
    private static final int USER = ImessageFixture.USER;

    private final Map<String, String> guids = new ConcurrentHashMap<>();
    private FakeImsg imsg;

    @BeforeEach
    void startImsg() throws IOException {
        imsg = new FakeImsg();
        imsg.runBridge();
    }

    @AfterEach
    void stopImsg() throws IOException {
        imsg.close();
        assertThat(imsg.refusals()).isEmpty();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return ImessageFixture.channel(imsg.command());
    }

    @Override
    protected void userWrites(String text) {
        guids.put(text, imsg.receive(USER, text));
    }

    @Override
    protected List<String> userSees() {
        return imsg.texts(ImessageFixture.CHAT);
    }

    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        imsg.on("send").times(Integer.MAX_VALUE).answer(FakeImsg.failure(-32603, "not_started"));
    }

    @Override
    public OptionalInt unconfirmed() {
        return OptionalInt.of(imsg.unread());
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return imsg.sentFiles();
    }

    @Override
    public boolean userSeesTyping() {
        return !imsg.calls("typing").isEmpty();
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) {
        imsg.receiveInGroup(byUser ? USER : 2, (mentionsBot ? "Laneway " : "") + text);
    }

    @Override
    public List<String> groupSees() {
        return imsg.texts(FakeImsg.GROUP);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws IOException {
        imsg.receive(
                USER,
                "\uFFFC" + caption,
                Map.of("attachments", List.of(imsg.file(file.name(), file.mediaType(), file.bytes()))));
    }

    /** The files are on the disk already. */
    @Override
    public int downloads() {
        return 0;
    }

    @Override
    public void userQuotes(String quoted, String text) {
        imsg.receive(USER, text, Map.of("thread_originator_guid", guids.get(quoted), "reply_to_text", quoted));
    }

    @Override
    public void platformGivesUp(String text) {
        imsg.giveUp(text);
    }
}
