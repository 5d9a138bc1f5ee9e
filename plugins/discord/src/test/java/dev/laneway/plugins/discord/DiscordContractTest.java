package dev.laneway.plugins.discord;

import static dev.laneway.plugins.discord.DiscordFixture.DIRECT;
import static dev.laneway.plugins.discord.DiscordFixture.USER;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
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
import dev.laneway.testkit.TypingChannelContract;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class DiscordContractTest extends ChannelAdapterContract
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
                InboundEditContract,
                DeletionContract {
    private final Map<String, String> ids = new HashMap<>();
    private FakeDiscord discord;

    @BeforeEach
    void startDiscord() throws IOException {
        discord = new FakeDiscord();
    }

    @AfterEach
    void stopDiscord() {
        discord.close();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return DiscordFixture.channel(discord);
    }

    @Override
    protected void userWrites(String text) {
        synchronized (ids) {
            ids.put(text, discord.direct(USER).send(text));
        }
    }

    @Override
    protected List<String> userSees() {
        return discord.texts(DIRECT);
    }

    /** Discord does not, but the channel fetches what it has not settled, which must come to the same. */
    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        for (Endpoint endpoint : List.of(Endpoint.CREATE_MESSAGE, Endpoint.EDIT_MESSAGE)) {
            discord.on(endpoint).times(Integer.MAX_VALUE).answer(Answer.error(403, 50007, "Cannot send to this user"));
        }
    }

    @Override
    public List<Attachment> userSeesFiles() {
        return discord.files(DIRECT).stream()
                .map(file -> Attachment.of(file.name(), "", file.content().array()))
                .toList();
    }

    @Override
    public List<String> userSeesButtons() {
        return discord.buttons(DIRECT, discord.messages(DIRECT).getLast().id());
    }

    @Override
    public void userPresses(String label) {
        discord.direct(USER).press(discord.messages(DIRECT).getLast().id(), label);
    }

    @Override
    public boolean userSeesTyping() {
        return discord.calls(Endpoint.TYPING).stream()
                .anyMatch(call -> call.ids().contains(DIRECT));
    }

    @Override
    public List<String> marksOn(String messageId) {
        return List.copyOf(discord.reactions(messageId));
    }

    @Override
    public void writesInGroup(boolean byUser, boolean mentionsBot, String text) {
        discord.channel(byUser ? USER : "8").send((mentionsBot ? DiscordFixture.BOT + " " : "") + text);
    }

    @Override
    public List<String> groupSees() {
        return discord.texts(FakeDiscord.CHANNEL);
    }

    @Override
    public void userSendsFile(String caption, Attachment file) throws IOException {
        discord.direct(USER).attach(file.name(), file.mediaType(), file.bytes()).send(caption);
    }

    @Override
    public int downloads() {
        return discord.calls(Endpoint.DOWNLOAD).size();
    }

    @Override
    public void userQuotes(String quoted, String text) {
        discord.direct(USER).replyTo(idOf(quoted)).send(text);
    }

    @Override
    public void userForwards(String text) {
        discord.direct(USER).forward(text);
    }

    @Override
    public void userEdits(String text, String newText) {
        discord.edit(DIRECT, idOf(text), newText);
    }

    @Override
    public void userDeletes(String text) {
        discord.delete(DIRECT, idOf(text));
    }

    // The channel may have a message before the thread that wrote it has its id.
    private String idOf(String text) {
        synchronized (ids) {
            return ids.get(text);
        }
    }
}
