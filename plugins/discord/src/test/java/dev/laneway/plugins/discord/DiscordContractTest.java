package dev.laneway.plugins.discord;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.ChannelAdapterContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class DiscordContractTest extends ChannelAdapterContract {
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
        discord.direct(DiscordFixture.USER).send(text);
    }

    @Override
    protected List<String> userSees() {
        return discord.texts(DiscordFixture.DIRECT);
    }

    /** Discord does not, but the channel fetches what it has not settled, which must come to the same. */
    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        discord.on(Endpoint.CREATE_MESSAGE)
                .times(Integer.MAX_VALUE)
                .answer(Answer.error(403, 50007, "Cannot send to this user"));
    }
}
