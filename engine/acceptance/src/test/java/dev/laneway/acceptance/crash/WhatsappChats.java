package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Media;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import java.util.List;
import java.util.stream.IntStream;

record WhatsappChats(FakeWhatsapp fake) implements Chats {
    @Override
    public String channel() {
        return "whatsapp";
    }

    @Override
    public void addTo(Program program) {
        fake.settings().forEach((key, value) -> program.set("channels.whatsapp." + key, value));
        program.set("channels.whatsapp.allowFrom", List.of("*"));
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.whatsapp.verifyToken", FakeWhatsapp.VERIFY_TOKEN + (other ? "-2" : ""));
    }

    @Override
    public void gatewayStarted(Program program) {
        fake.deliveries()
                .sendTo(program.address("/hooks/whatsapp"), program.gateway().handle());
    }

    @Override
    public void send(int chat, String text) {
        fake.deliveries().add(Notifications.of(fake.from(number(chat)).text(text)));
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        fake.deliveries().add(Notifications.of(fake.from(number(chat)).photo(caption, picture)));
    }

    @Override
    public boolean isAllConfirmed() {
        return fake.deliveries().isAllConfirmed();
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(number(chat));
    }

    @Override
    public List<ShownFile> files(int chat) {
        List<String> names = fake.messages(number(chat)).stream()
                .filter(message -> message.text().isEmpty())
                .map(message -> message.post().at("/document/filename").asString(""))
                .toList();
        List<Media> contents = fake.files(number(chat));
        return IntStream.range(0, names.size())
                .mapToObj(place ->
                        new ShownFile(names.get(place), contents.get(place).content()))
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

    private static String number(int chat) {
        return Long.toString(15550100000L + chat);
    }
}
