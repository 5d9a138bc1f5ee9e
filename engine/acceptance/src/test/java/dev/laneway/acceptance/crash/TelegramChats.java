package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.util.List;

record TelegramChats(FakeTelegram fake) implements Chats {
    @Override
    public void addTo(Program program) {
        program.set("channels.telegram.botToken", FakeTelegram.TOKEN)
                .set("channels.telegram.apiUrl", fake.apiUrl())
                .set("channels.telegram.allowFrom", List.of("*"));
    }

    @Override
    public void send(int chat, String text) {
        fake.direct(chat).send(text);
    }

    @Override
    public boolean isAllConfirmed() {
        return fake.unconfirmedUpdates() == 0;
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(chat);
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
