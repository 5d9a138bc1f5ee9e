package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.plugins.imessage.fake.FakeImsg;
import java.io.IOException;
import java.util.List;
import java.util.Map;

record Imessage(FakeImsg fake) implements ChatPlatform {
    static final int PERSON = 1;

    @Override
    public String id() {
        return "imessage";
    }

    @Override
    public void addTo(Program program) {
        program.set(key("command"), fake.command()).set(key("allowFrom"), List.of(user()));
    }

    @Override
    public String user() {
        return FakeImsg.number(PERSON);
    }

    @Override
    public boolean canEdit() {
        return false;
    }

    /** There is no token, but the database holds all that the Mac's owner is written. */
    @Override
    public String secret() {
        return "meant for the owner";
    }

    @Override
    public String chat() {
        return FakeImsg.chatWith(user());
    }

    @Override
    public int maxLength() {
        return 4000;
    }

    @Override
    public void awaitBot() {
        eventually(() -> assertThat(fake.isPolled()).isTrue());
    }

    @Override
    public void say(String text) {
        fake.receive(PERSON, text);
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        List<?> files = images.stream()
                .map(image -> fake.file("photo.png", "image/png", image))
                .toList();
        fake.receive(PERSON, caption, Map.of("attachments", files));
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        fake.receive(PERSON, caption, Map.of("attachments", List.of(fake.file(name, mediaType, new byte[1]))));
    }

    @Override
    public List<String> texts() {
        return fake.texts(chat());
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    /** Files are on the disk. What can be held is a poll that has seen a new row, and not yet stored it. */
    @Override
    public Trap holdDownload() {
        return fake.on("messages.after")
                .where(call -> fake.unread() > 0)
                .skip(1)
                .hold()::awaitHit;
    }

    @Override
    public Trap holdSecondConfirmation() {
        return fake.on("send").skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void forbidNextSend() {
        fake.on("send").answer(Answer.error(-32602, "Unknown chat"));
    }

    @Override
    public void close() throws IOException {
        fake.close();
    }
}
