package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.util.List;

record TelegramChats(FakeTelegram fake) implements Chats {
    @Override
    public String channel() {
        return "telegram";
    }

    @Override
    public void addTo(Program program) {
        program.set("channels.telegram.botToken", FakeTelegram.TOKEN).set("channels.telegram.allowFrom", List.of("*"));
        vary(program, false);
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.telegram.apiUrl", fake.apiUrl() + (other ? "/" : ""));
    }

    @Override
    public void send(int chat, String text) {
        fake.direct(chat).send(text);
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        fake.direct(chat).photo(picture).send(caption);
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
    public List<ShownFile> files(int chat) {
        return fake.files(chat).stream()
                .map(file -> new ShownFile(file.name(), file.content()))
                .toList();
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
