package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The campaign with {@code -Dkills} kills and the seed {@code -Dseed}. It stops killing early if {@code -Dminutes} are up.
 * Its name keeps it out of an ordinary build.
 */
class LongCampaign extends WithProgram {
    @Test
    @Timeout(value = 24, unit = TimeUnit.HOURS)
    void killsAtRandomMomentsBreakNoPromise(@TempDir Path outside) throws Exception {
        long seed = Long.getLong("seed", 1);
        int kills = Integer.getInteger("kills", 250);
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes", 23 * 60)));
        try (MixedChats platforms = MixedChats.onEveryChannel(new FakeTelegram(), program)) {
            MixedLoad load = new MixedLoad(program, model, platforms, outside, seed);
            Campaign campaign = new Campaign(program, load, seed);
            for (int kill = 1; kill <= kills && Instant.now().isBefore(end); kill++) {
                campaign.liveAndDie();
                System.out.println(Instant.now() + " kill " + kill);
            }
            assertThat(campaign.judge(load.start()))
                    .as("findings with seed %d", seed)
                    .isEmpty();
        }
    }
}
