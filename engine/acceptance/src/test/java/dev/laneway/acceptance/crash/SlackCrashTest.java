package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.slack.fake.FakeSlack;
import java.io.IOException;
import java.util.List;

class SlackCrashTest extends UnderKills {
    @Override
    Chats openChats() throws IOException {
        return new SlackChats(new FakeSlack());
    }

    private record SlackChats(FakeSlack fake) implements Chats {
        @Override
        public void addTo(Program program) {
            program.set("channels.slack.botToken", FakeSlack.BOT_TOKEN)
                    .set("channels.slack.appToken", FakeSlack.APP_TOKEN)
                    .set("channels.slack.apiUrl", fake.apiUrl())
                    .set("channels.slack.allowFrom", List.of("*"));
        }

        @Override
        public void send(int chat, String text) {
            fake.direct("U" + chat).send(text);
        }

        @Override
        public boolean isAllConfirmed() {
            return fake.sockets().unacknowledged() == 0;
        }

        @Override
        public List<String> texts(int chat) {
            return fake.texts(FakeSlack.directChannel("U" + chat));
        }

        @Override
        public List<String> refusals() {
            return fake.refusals();
        }

        @Override
        public void close() {
            fake.close();
        }
    }
}
