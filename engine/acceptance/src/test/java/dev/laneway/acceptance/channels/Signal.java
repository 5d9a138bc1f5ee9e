package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.Picture;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.plugins.signal.fake.Post;
import java.io.IOException;
import java.util.Base64;
import java.util.List;

record Signal(FakeSignalCli fake) implements ChatPlatform {
    static final int PERSON = 1;

    @Override
    public String id() {
        return "signal";
    }

    @Override
    public void addTo(Program program) {
        program.set(key("command"), fake.command())
                .set(key("account"), FakeSignalCli.ACCOUNT)
                .set(key("allowFrom"), List.of(user()));
    }

    @Override
    public String user() {
        return FakeSignalCli.number(PERSON);
    }

    /** There is no token, and a file's bytes pass through the same pipe as all else. */
    @Override
    public String secret() {
        return Base64.getEncoder().encodeToString(Picture.png(1));
    }

    @Override
    public String chat() {
        return FakeSignalCli.uuid(PERSON);
    }

    @Override
    public int maxLength() {
        return 2000;
    }

    @Override
    public void awaitBot() {
        eventually(() -> assertThat(fake.isSubscribed()).isTrue());
    }

    @Override
    public void say(String text) {
        fake.from(PERSON).send(text);
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        Post post = fake.from(PERSON);
        images.forEach(image -> post.attach("photo.png", "image/png", image));
        post.send(caption);
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        fake.from(PERSON).attach(name, mediaType, new byte[1]).send(caption);
    }

    @Override
    public List<String> texts() {
        return fake.texts(chat());
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    @Override
    public Trap holdDownload() {
        return fake.on("getAttachment").hold()::awaitHit;
    }

    @Override
    public Trap holdSecondConfirmation() {
        return fake.on("send").skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void forbidNextSend() {
        fake.on("send").answer(FakeSignalCli.failure(-4, "IDENTITY_FAILURE", 0));
    }

    @Override
    public void close() throws IOException {
        fake.close();
    }
}
