package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.signal.fake.FakeSignalCli;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SignalTest extends OnEveryPlatform<Signal> {
    private final FakeSignalCli signal = platform.fake();

    SignalTest() throws IOException {
        super(new Signal(new FakeSignalCli()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, "(possible repeat)\n" + second, third);
    }

    @Test
    @Tag("e2e")
    void twoAccountsLeaveStrangersAloneAndADeadChildIsReplaced() throws Exception {
        try (FakeSignalCli work = new FakeSignalCli()) {
            echo();
            program.set(platform.key("accounts.work.command"), work.command())
                    .set(platform.key("accounts.work.account"), FakeSignalCli.ACCOUNT)
                    .set(platform.key("accounts.work.allowFrom"), List.of(FakeSignalCli.uuid(2)));
            assertThat(program.run("doctor", "--online")).contains("Signal accepts the account");
            serve();

            signal.from(2).send("a stranger here");
            work.from(Signal.PERSON).send("a stranger there");
            work.from(2).hidingTheNumber().send("one");
            eventually(() -> assertThat(work.texts(FakeSignalCli.uuid(2))).containsExactly("re: one"));
            admin.awaitIdle();
            work.connections().getLast().exit();
            eventually(() -> assertThat(work.connections()).hasSize(3));
            work.from(2).send("two");
            platform.say("hello");

            eventually(() -> assertThat(work.texts(FakeSignalCli.uuid(2))).containsExactly("re: one", "re: two"));
            awaitFinalTexts("re: hello");
            assertThat(admin.call("sessions.list", Map.of()).path("sessions")).hasSize(2);
            assertThat(signal.calls("send")).hasSize(1);
            assertThat(work.calls("send")).hasSize(2);
            assertThat(signal.calls("sendTyping"))
                    .noneMatch(call -> call.toString().contains(FakeSignalCli.uuid(2)));
            assertThat(work.lockWaits()).isZero();
        }
    }
}
