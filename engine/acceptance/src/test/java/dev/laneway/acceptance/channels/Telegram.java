package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.Call;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

record Telegram(FakeTelegram fake) implements Platform {
    static final long CHAT = Long.parseLong(USER);

    @Override
    public String id() {
        return "telegram";
    }

    @Override
    public String apiUrl() {
        return fake.apiUrl();
    }

    @Override
    public String token() {
        return FakeTelegram.TOKEN;
    }

    @Override
    public String secret() {
        return FakeTelegram.SECRET;
    }

    @Override
    public String chat() {
        return USER;
    }

    @Override
    public int maxLength() {
        return 4096;
    }

    @Override
    public void awaitBot() {
        eventually(() -> assertThat(fake.calls("getUpdates")).isNotEmpty());
    }

    @Override
    public void say(String text) {
        fake.direct(CHAT).send(text);
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        fake.direct(CHAT).album("album").photo(images.getFirst()).send(caption);
        images.stream()
                .skip(1)
                .forEach(image -> fake.direct(CHAT).album("album").photo(image).send());
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        fake.direct(CHAT).document(name, mediaType, new byte[1]).send(caption);
    }

    @Override
    public List<String> texts() {
        return fake.messages(CHAT).stream().map(BotMessage::text).toList();
    }

    @Override
    public List<Instant> sendTimes() {
        return fake.calls("sendMessage").stream().map(Call::time).toList();
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    @Override
    public Trap holdDownload() {
        return fake.on("file").hold()::awaitHit;
    }

    @Override
    public Trap holdSecondConfirmation() {
        return fake.on("sendMessage").skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void loseConfirmations(int count) {
        fake.on("sendMessage").times(count).resetAfterEffect();
    }

    @Override
    public void rateLimitNextSend(int seconds) {
        fake.on("sendMessage").answer(Answer.rateLimited(seconds));
    }

    @Override
    public void forbidNextSend() {
        fake.on("sendMessage").answer(Answer.error(403, "Forbidden: bot was blocked by the user"));
    }

    @Override
    public void close() throws IOException {
        fake.close();
    }
}
