package dev.laneway.plugins.telegram;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.ChannelAdapterContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class TelegramContractTest extends ChannelAdapterContract {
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
        telegram.direct(TelegramFixture.USER).send(text);
    }

    @Override
    protected List<String> userSees() {
        return telegram.texts(TelegramFixture.USER);
    }

    @Override
    protected boolean platformRedelivers() {
        return true;
    }

    @Override
    protected void platformRefusesSends() {
        telegram.on("sendMessage")
                .times(Integer.MAX_VALUE)
                .answer(Answer.error(403, "Forbidden: bot was blocked by the user"));
    }
}
