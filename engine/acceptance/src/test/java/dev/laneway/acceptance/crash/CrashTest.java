package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The campaign on Telegram, and the proof that it can fail. */
class CrashTest extends UnderKills {
    @Override
    Chats openChats() throws IOException {
        return new TelegramChats(new FakeTelegram());
    }

    @Override
    int usualKills() {
        return 8;
    }

    @Test
    void aStoreThatForgetsIsCaught() throws Exception {
        try (Chats chats = openChats()) {
            Campaign campaign = new Campaign(program, model, chats, 1);
            campaign.liveAndDie();
            campaign.liveAndDie();
            // The newest commits are in the write-ahead log alone.
            Files.delete(program.home().resolve("laneway.db-wal"));

            assertThat(Checker.check(campaign.finish())).anyMatch(finding -> finding.startsWith("lost"));
        }
    }
}
