package dev.laneway.acceptance.crash;

import dev.laneway.plugins.whatsapp.fake.FakeWhatsapp;
import java.io.IOException;

class WhatsappCrashTest extends UnderKills {
    @Override
    Chats openChats() throws IOException {
        return new WhatsappChats(new FakeWhatsapp());
    }
}
