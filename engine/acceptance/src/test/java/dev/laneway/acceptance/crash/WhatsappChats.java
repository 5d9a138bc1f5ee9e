package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import dev.laneway.plugins.whatsapp.fake.Notifications;
import java.util.List;

record WhatsappChats(FakeWhatsapp fake) implements Chats {
    @Override
    public void addTo(Program program) {
        fake.settings().forEach((key, value) -> program.set("channels.whatsapp." + key, value));
        program.set("channels.whatsapp.allowFrom", List.of("*"));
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
    public boolean isAllConfirmed() {
        return fake.deliveries().isAllConfirmed();
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(number(chat));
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
