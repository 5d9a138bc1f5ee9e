package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

class SignalCrashTest extends UnderKills {
    @Override
    Chats openChats() throws IOException {
        return new SignalChats(new FakeSignalCli(), new AtomicBoolean());
    }

    private record SignalChats(FakeSignalCli fake, AtomicBoolean hasAsked) implements Chats {
        private static final int LAST_PERSON = 9000;

        @Override
        public void addTo(Program program) {
            program.set("channels.signal.command", fake.command())
                    .set("channels.signal.account", FakeSignalCli.ACCOUNT)
                    .set("channels.signal.allowFrom", List.of("*"));
        }

        @Override
        public void gatewayStarted(Program program) {
            eventually(() -> assertThat(fake.isSubscribed()).isTrue());
        }

        @Override
        public void send(int chat, String text) {
            fake.from(chat).send(text);
        }

        /** The gateway confirms nothing. But it stores in order, so it has all that came before a command that it answers. */
        @Override
        public boolean isAllConfirmed() {
            if (hasAsked.compareAndSet(false, true)) {
                send(LAST_PERSON, "/status");
            }
            return !texts(LAST_PERSON).isEmpty();
        }

        @Override
        public List<List<String>> confirmedInAdvance() {
            return fake.handedOver().stream()
                    .map(envelopes -> envelopes.stream()
                            .map(envelope -> envelope.at("/dataMessage/message").asString())
                            .toList())
                    .toList();
        }

        @Override
        public List<String> texts(int chat) {
            return fake.texts(FakeSignalCli.uuid(chat));
        }

        @Override
        public List<String> refusals() {
            return fake.refusals();
        }

        @Override
        public void close() throws IOException {
            fake.close();
        }
    }
}
