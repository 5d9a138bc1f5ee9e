package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.slack.fake.FakeSlack;
import java.util.List;

record SlackChats(FakeSlack fake) implements Chats {
    @Override
    public String channel() {
        return "slack";
    }

    @Override
    public void addTo(Program program) {
        program.set("channels.slack.botToken", FakeSlack.BOT_TOKEN)
                .set("channels.slack.appToken", FakeSlack.APP_TOKEN)
                .set("channels.slack.allowFrom", List.of("*"));
        vary(program, false);
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.slack.apiUrl", fake.apiUrl() + (other ? "/" : ""));
    }

    @Override
    public void send(int chat, String text) {
        fake.direct("U" + chat).send(text);
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        fake.direct("U" + chat).attach("photo.png", "image/png", picture).send(caption);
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
    public List<ShownFile> files(int chat) {
        return fake.files(FakeSlack.directChannel("U" + chat)).stream()
                .map(ShownFile::of)
                .toList();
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
