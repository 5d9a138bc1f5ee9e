package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.WithProgram;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The campaign on one platform. {@code -Dkills=200} makes the run a long one, and {@code -Dseed=7} another one. */
@Tag("e2e")
abstract class UnderKills extends WithProgram {
    private static final long SEED = Long.getLong("seed", 1);

    /** Starts the platform's fake. */
    abstract Chats openChats() throws Exception;

    /** Few, since each costs a start of the program. */
    int usualKills() {
        return 2;
    }

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void killsAtRandomMomentsBreakNoPromise() throws Exception {
        int kills = Integer.getInteger("kills", usualKills());
        try (Chats chats = openChats()) {
            Campaign campaign = new Campaign(program, model, chats, SEED);
            for (int kill = 0; kill < kills; kill++) {
                campaign.liveAndDie();
            }
            Evidence evidence = campaign.finish();
            System.out.printf("Seed %d, %d kills: %s%n", SEED, kills, evidence.summary());

            assertThat(Checker.check(evidence))
                    .as("findings with seed %d", SEED)
                    .isEmpty();
            assertThat(evidence.stored()).isNotEmpty();
            assertThat(evidence.posted()).isNotEmpty();
            assertThat(chats.refusals()).isEmpty();
            assertThat(program.output()).doesNotContain("ERROR");
        }
    }
}
