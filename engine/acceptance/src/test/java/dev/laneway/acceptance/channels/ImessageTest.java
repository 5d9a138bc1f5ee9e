package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.imessage.fake.FakeImsg;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ImessageTest extends OnEveryPlatform<Imessage> {
    private final FakeImsg imsg = platform.fake();

    ImessageTest() throws IOException {
        super(new Imessage(new FakeImsg()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, "(possible repeat)\n" + second, third);
    }

    @Test
    @Tag("e2e")
    void aStrangerGetsNothingAndAReplyThatFailsLaterIsListed() throws Exception {
        echo();
        imsg.runBridge();
        assertThat(program.run("doctor", "--online")).contains("It can read the messages");
        serve();

        imsg.receive(2, platform.secret());
        platform.say("hello");
        awaitFinalTexts("re: hello");
        imsg.giveUp("re: hello");

        eventually(() -> assertThat(admin.call("outbox.list", Map.of()).toString())
                .contains("re: hello", "Messages could not deliver it"));
        assertThat(imsg.calls("send")).hasSize(1);
        assertThat(imsg.calls("typing")).allMatch(call -> call.text("chat_guid").equals(platform.chat()));
    }
}
