package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.nio.file.Files;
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
        program.export("JAVA_OPTS", "-XX:TieredStopAtLevel=1 " + archiveClasses(outside));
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

    /**
     * Most of a life's work is loading the channels' libraries, which the launcher's own archive lacks. So another gateway
     * uses them all once. Gives the option that reads its archive. It is no AOT cache, since Java 25.0.3 can crash when it
     * writes one for a gateway that has used every channel.
     */
    private static String archiveClasses(Path outside) throws IOException, InterruptedException {
        Path archive = outside.resolve("classes");
        Path home = Files.createDirectory(outside.resolve("home"));
        try (ScriptedModel model = ScriptedModel.start();
                Program first = new Program(home).use(model);
                MixedChats platforms = MixedChats.onEveryChannel(new FakeTelegram(), first)) {
            first.export("JAVA_OPTS", "-XX:ArchiveClassesAtExit=" + archive);
            MixedLoad load = new MixedLoad(first, model, platforms, Files.createDirectory(outside.resolve("first")), 0);
            load.doEverythingOnce(load.start());
            first.gateway().stop();
            assertThat(archive).as(first::output).exists();
        }
        return "-XX:SharedArchiveFile=" + archive;
    }
}
