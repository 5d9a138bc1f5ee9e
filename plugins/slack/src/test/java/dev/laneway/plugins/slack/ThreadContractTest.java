package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.TypingChannelContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** In a thread, which is the one place where Slack shows that a bot is at work. */
class ThreadContractTest extends ChannelAdapterContract implements TypingChannelContract {
    private FakeSlack slack;
    private String thread;

    @BeforeEach
    void startSlack() throws IOException {
        slack = new FakeSlack();
        thread = slack.channel("U8").send("A topic");
    }

    @AfterEach
    void stopSlack() {
        slack.close();
        assertThat(slack.refusals()).isEmpty();
        assertThat(slack.calls("chat.postMessage"))
                .allMatch(call -> call.get("thread_ts").equals(thread));
    }

    @Override
    protected ChannelAdapter createChannel() {
        return new SlackChannel(SlackFixture.config(slack));
    }

    @Override
    protected void userWrites(String text) {
        slack.channel(SlackFixture.USER).inThread(thread).send(SlackFixture.BOT + " " + text);
    }

    @Override
    protected List<String> userSees() {
        return slack.texts(FakeSlack.CHANNEL);
    }

    @Override
    public boolean userSeesTyping() {
        return slack.calls("assistant.threads.setStatus").stream()
                .anyMatch(call -> !call.get("status").isEmpty());
    }
}
