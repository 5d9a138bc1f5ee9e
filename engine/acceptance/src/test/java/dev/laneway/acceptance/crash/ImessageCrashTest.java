package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import java.io.IOException;
import java.util.List;

class ImessageCrashTest extends UnderKills {
    @Override
    Chats openChats() throws IOException {
        return new ImessageChats(new FakeImsg());
    }

    private record ImessageChats(FakeImsg fake) implements Chats {
        @Override
        public void addTo(Program program) {
            program.set("channels.imessage.command", fake.command()).set("channels.imessage.allowFrom", List.of("*"));
        }

        /** What is written before the very first poll is history. */
        @Override
        public void gatewayStarted(Program program) {
            eventually(() -> assertThat(fake.isPolled()).isTrue());
        }

        @Override
        public void send(int chat, String text) {
            fake.receive(chat, text);
        }

        @Override
        public boolean isAllConfirmed() {
            return fake.unread() == 0;
        }

        @Override
        public List<String> texts(int chat) {
            return fake.texts(FakeImsg.chatWith(FakeImsg.number(chat)));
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
