package dev.laneway.plugins.telegram;

import static dev.laneway.plugins.telegram.TelegramFixture.GROUP;
import static dev.laneway.plugins.telegram.TelegramFixture.USER;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.AttachmentContract;
import dev.laneway.testkit.ButtonChannelContract;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.EditingChannelContract;
import dev.laneway.testkit.FileSendingChannelContract;
import dev.laneway.testkit.FormattedLengthContract;
import dev.laneway.testkit.ForwardContract;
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
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class TelegramContractTest extends ChannelAdapterContract
        implements InboxChannelContract,
                FileSendingChannelContract,
                ButtonChannelContract,
                EditingChannelContract,
                TypingChannelContract,
                ReceiptChannelContract,
                FormattedLengthContract,
                GroupContract,
                AttachmentContract,
                QuoteContract,
                ForwardContract,
                InboundEditContract {
    private final Map<String, Integer> ids = new HashMap<>();
    private FakeTelegram telegram;

    @BeforeEach
    void startTelegram() throws IOException {
        telegram = new FakeTelegram();
    }

    @AfterEach
    void stopTelegram() throws IOException {
        telegram.close();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return TelegramFixture.channel(FakeTelegram.TOKEN, telegram.apiUrl());
    }

    @Override
    protected void userWrites(String text) {
        synchronized (ids) {
            ids.put(text, telegram.direct(USER).send(text));
        }
    }

    @Override
    protected List<String> userSees() {
        return telegram.texts(USER);
    }

    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        for (String method : List.of("sendMessage", "editMessageText", "sendDocument")) {
            telegram.on(method)
                    .times(Integer.MAX_VALUE)
                    .answer(Answer.error(403, "Forbidden: bot was blocked by the user"));
        }
    }

    @Override
    public OptionalInt unconfirmed() {
        return OptionalInt.of(telegram.unconfirmedUpdates());
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return telegram.files(USER).stream()
                .map(file -> Attachment.of(file.name(), "", file.content().array()))
                .toList();
    }

    @Override
    public List<String> userSeesButtons() {
        return telegram.buttons(telegram.messages(USER).getLast());
    }

    @Override
    public void userPresses(String label) {
        telegram.press(telegram.messages(USER).getLast(), USER, label);
    }

    @Override
    public boolean userSeesTyping() {
        return telegram.refusals().isEmpty()
                && telegram.calls("sendChatAction").stream()
                        .anyMatch(call -> call.parameter("chat_id").equals("" + USER));
    }

    @Override
    public List<String> marksOn(String messageId) {
        return telegram.reaction(USER, Integer.parseInt(messageId)).stream().toList();
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) {
        telegram.group(GROUP, byUser ? USER : 8).send((mentionsBot ? "@laneway_bot " : "") + text);
    }

    @Override
    public List<String> groupSees() {
        return telegram.texts(GROUP);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws IOException {
        telegram.direct(USER)
                .document(file.name(), file.mediaType(), file.bytes())
                .send(caption);
    }

    @Override
    public int downloads() {
        return telegram.calls("file").size();
    }

    @Override
    public void userQuotes(String quoted, String text) {
        telegram.direct(USER).replyTo(idOf(quoted)).send(text);
    }

    @Override
    public void userForwards(String text) {
        telegram.direct(USER).forwardedFrom("Author").send(text);
    }

    @Override
    public void userEdits(String text, String newText) {
        telegram.edit(USER, idOf(text), newText);
    }

    // The channel may have a message before the thread that wrote it has its id.
    private int idOf(String text) {
        synchronized (ids) {
            return ids.get(text);
        }
    }
}
