package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short campaign, and the proof that it can fail. {@link LongCampaign} is the real one. */
@Tag("e2e")
class CrashTest extends WithProgram {
    private static final int KILLS = 6;

    @Test
    void killsAtRandomMomentsBreakNoPromise(@TempDir Path outside) throws Exception {
        try (MixedChats platforms = MixedChats.onEveryChannel(new FakeTelegram(), program)) {
            MixedLoad load = new MixedLoad(program, model, platforms, outside, 1);
            Campaign campaign = new Campaign(program, load, 1);
            for (int kill = 0; kill < KILLS; kill++) {
                campaign.liveAndDie();
            }
            Client client = load.start();
            load.doEverythingOnce(client);
            assertThat(campaign.judge(client)).isEmpty();
        }
    }

    @Test
    void aStoreThatForgetsIsCaught(@TempDir Path outside) throws Exception {
        try (MixedChats platforms = new MixedChats(List.of(new TelegramChats(new FakeTelegram())))) {
            MixedLoad load = new MixedLoad(program, model, platforms, outside, 1);
            Client client = load.start();
            for (int step = 0; step < 5; step++) {
                load.step(client);
            }
            load.settle(client, true);
            program.gateway().kill();
            load.gatewayKilled();
            // So few commits are in the write-ahead log alone.
            Files.delete(program.home().resolve("laneway.db-wal"));
            assertThat(load.finish(load.start()).findings()).anyMatch(finding -> finding.startsWith("lost"));
        }
    }
}
