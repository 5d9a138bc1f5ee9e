package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import java.io.IOException;
import java.util.List;
import java.util.Map;

record ImessageChats(FakeImsg fake) implements Chats {
    @Override
    public String channel() {
        return "imessage";
    }

    @Override
    public void addTo(Program program) {
        program.set("channels.imessage.command", fake.command()).set("channels.imessage.allowFrom", List.of("*"));
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.imessage.name", other ? "Lane" : "Laneway");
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
    public void sendPicture(int chat, String caption, byte[] picture) {
        fake.receive(chat, caption, Map.of("attachments", List.of(fake.file("photo.png", "image/png", picture))));
    }

    @Override
    public boolean isAllConfirmed() {
        return fake.unread() == 0;
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(guid(chat));
    }

    @Override
    public List<ShownFile> files(int chat) {
        List<String> paths = fake.calls("send").stream()
                .filter(call -> call.parameters().has("file"))
                .filter(call -> call.text("chat_guid").equals(guid(chat))
                        || call.text("to").equals(FakeImsg.number(chat)))
                .map(call -> call.text("file"))
                .toList();
        return fake.sentFiles().stream()
                .filter(file -> paths.stream().anyMatch(path -> path.endsWith("/" + file.name())))
                .map(ShownFile::of)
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

    private static String guid(int chat) {
        return FakeImsg.chatWith(FakeImsg.number(chat));
    }
}
