package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import java.io.IOException;
import java.util.List;

/** Several platforms, which share the chats by their numbers. */
record MixedChats(List<Chats> all) implements AutoCloseable {
    static MixedChats onEveryChannel(FakeTelegram telegram, Program program) throws IOException {
        return new MixedChats(List.of(
                new TelegramChats(telegram),
                new DiscordChats(),
                new SlackChats(new FakeSlack()),
                new WhatsappChats(new FakeWhatsapp()),
                new SignalChats(),
                new ImessageChats(new FakeImsg()),
                new HookChats(() -> program)));
    }

    Chats of(int chat) {
        return all.get(chat % all.size());
    }

    void addTo(Program program) {
        all.forEach(platform -> platform.addTo(program));
    }

    /** Asks each platform, since one may have to send something to find out. */
    boolean isAllConfirmed() {
        return all.stream().filter(Chats::isAllConfirmed).toList().equals(all);
    }

    List<String> refusals() {
        return all.stream().flatMap(platform -> platform.refusals().stream()).toList();
    }

    @Override
    public void close() throws IOException {
        for (Chats platform : all) {
            platform.close();
        }
    }
}
