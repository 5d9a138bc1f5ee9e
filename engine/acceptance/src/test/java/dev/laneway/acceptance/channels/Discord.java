package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.discord.fake.Answer;
import dev.laneway.plugins.discord.fake.Call;
import dev.laneway.plugins.discord.fake.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.discord.fake.Post;
import java.time.Instant;
import java.util.List;

record Discord(FakeDiscord fake) implements Platform {
    @Override
    public String id() {
        return "discord";
    }

    @Override
    public String apiUrl() {
        return fake.apiUrl();
    }

    @Override
    public String token() {
        return FakeDiscord.TOKEN;
    }

    @Override
    public String secret() {
        return FakeDiscord.TOKEN;
    }

    @Override
    public String chat() {
        return FakeDiscord.directChannel(USER);
    }

    @Override
    public int maxLength() {
        return 2000;
    }

    @Override
    public void awaitBot() {
        eventually(() -> assertThat(fake.isConnected()).isTrue());
    }

    @Override
    public void say(String text) {
        fake.direct(USER).send(text);
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        Post post = fake.direct(USER);
        images.forEach(image -> post.attach("photo.png", "image/png", image));
        post.send(caption);
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        fake.direct(USER).attach(name, mediaType, new byte[1]).send(caption);
    }

    @Override
    public List<String> texts() {
        return fake.texts(chat());
    }

    @Override
    public List<Instant> sendTimes() {
        return fake.calls(Endpoint.CREATE_MESSAGE).stream().map(Call::time).toList();
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    @Override
    public Trap holdDownload() {
        return fake.on(Endpoint.DOWNLOAD).hold()::awaitHit;
    }

    @Override
    public Trap holdSecondConfirmation() {
        return fake.on(Endpoint.CREATE_MESSAGE).skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void loseConfirmations(int count) {
        fake.on(Endpoint.CREATE_MESSAGE).times(count).resetAfterEffect();
    }

    @Override
    public void rateLimitNextSend(int seconds) {
        fake.on(Endpoint.CREATE_MESSAGE).answer(Answer.rateLimited(seconds, false));
    }

    @Override
    public void forbidNextSend() {
        fake.on(Endpoint.CREATE_MESSAGE).answer(Answer.error(403, 50013, "Missing Permissions"));
    }

    @Override
    public void close() {
        fake.close();
    }
}
