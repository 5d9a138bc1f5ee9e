package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.plugins.slack.fake.Post;
import java.util.List;

record Slack(FakeSlack fake) implements ChatPlatform {
    @Override
    public String id() {
        return "slack";
    }

    @Override
    public void addTo(Program program) {
        program.set(key("botToken"), FakeSlack.BOT_TOKEN)
                .set(key("appToken"), FakeSlack.APP_TOKEN)
                .set(key("apiUrl"), fake.apiUrl())
                .set(key("allowFrom"), List.of(user()));
    }

    @Override
    public String user() {
        return "U" + USER;
    }

    /** A part of both tokens. */
    @Override
    public String secret() {
        return "-1-fake-";
    }

    @Override
    public String chat() {
        return FakeSlack.directChannel(user());
    }

    @Override
    public int maxLength() {
        return 3000;
    }

    @Override
    public void awaitBot() {
        eventually(() -> assertThat(fake.sockets().open()).isNotEmpty());
    }

    /** Slack's apps would keep a text that begins with a slash. */
    @Override
    public void say(String text) {
        fake.direct(user()).send(text.replaceFirst("^/", "!"));
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        Post post = fake.direct(user());
        images.forEach(image -> post.attach("photo.png", "image/png", image));
        post.send(caption);
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        fake.direct(user()).attach(name, mediaType, new byte[1]).send(caption);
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
        return fake.on("download").hold()::awaitHit;
    }

    @Override
    public Trap holdSecondConfirmation() {
        return fake.on("chat.postMessage").skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void forbidNextSend() {
        fake.on("chat.postMessage").answer(Answer.error("not_in_channel"));
    }

    @Override
    public void close() {
        fake.close();
    }
}
