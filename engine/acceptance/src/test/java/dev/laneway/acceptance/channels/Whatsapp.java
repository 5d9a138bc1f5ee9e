package dev.laneway.acceptance.channels;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.whatsapp.fake.Answer;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import java.util.List;
import tools.jackson.databind.JsonNode;

record Whatsapp(FakeWhatsapp fake) implements ChatPlatform {
    static final String NUMBER = "1555010" + USER;

    @Override
    public String id() {
        return "whatsapp";
    }

    @Override
    public void addTo(Program program) {
        fake.settings().forEach((name, value) -> program.set(key(name), value));
        program.set(key("allowFrom"), List.of(NUMBER));
    }

    @Override
    public void gatewayStarted(Program program) {
        fake.deliveries()
                .sendTo(program.address("/hooks/whatsapp"), program.gateway().handle());
    }

    @Override
    public String user() {
        return NUMBER;
    }

    @Override
    public boolean canEdit() {
        return false;
    }

    @Override
    public String secret() {
        return FakeWhatsapp.TOKEN;
    }

    @Override
    public String chat() {
        return NUMBER;
    }

    @Override
    public int maxLength() {
        return 4096;
    }

    /** Meta repeats a request until it is taken. */
    @Override
    public void awaitBot() {}

    @Override
    public void say(String text) {
        push(fake.from(NUMBER).text(text));
    }

    @Override
    public void sendAlbum(String caption, List<byte[]> images) {
        for (int index = 0; index < images.size(); index++) {
            push(fake.from(NUMBER).photo(index == 0 ? caption : "", images.get(index)));
        }
    }

    @Override
    public void sendFile(String caption, String name, String mediaType) {
        push(fake.from(NUMBER).document(caption, name, mediaType, new byte[1]));
    }

    @Override
    public List<String> texts() {
        return fake.texts(NUMBER);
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
        return fake.on("text").skip(1).holdAnswer()::awaitHit;
    }

    @Override
    public void forbidNextSend() {
        fake.on("text").answer(Answer.error(400, 131026, "Message undeliverable"));
    }

    @Override
    public void close() {
        fake.close();
    }

    private void push(JsonNode message) {
        fake.deliveries().add(Notifications.of(message));
    }
}
