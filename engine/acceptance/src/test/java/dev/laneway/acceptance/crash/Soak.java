package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.Answer;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Keeps one gateway under the campaign's load for {@code -Dminutes}, with no kill, and checks that it does not grow. Its name
 * keeps it out of an ordinary build.
 */
class Soak extends WithProgram {
    private static final Path RESULTS =
            Path.of(System.getProperty("laneway.checkout"), "engine/acceptance/target/soak");
    private static final int SAMPLES = 30;
    private static final int SLOWEST_STEP_MS = 400;

    /** From this number on, people on Telegram write once and block the bot, which leaves a dead route each. */
    private static final long FIRST_TO_BLOCK = 1_000_000;

    @Test
    @Timeout(value = 24, unit = TimeUnit.HOURS)
    void theGatewayDoesNotGrow(@TempDir Path outside) throws Exception {
        long seed = Long.getLong("seed", 1);
        Duration betweenSamples =
                Duration.ofMinutes(Long.getLong("minutes", 30)).dividedBy(SAMPLES);
        Random random = new Random(~seed);
        FakeTelegram telegram = new FakeTelegram();
        telegram.on("sendMessage")
                .where(call -> Long.parseLong(call.parameter("chat_id")) >= FIRST_TO_BLOCK)
                .times(Integer.MAX_VALUE)
                .answer(Answer.error(403, "Forbidden: bot was blocked by the user"));
        Files.createDirectories(RESULTS);
        // The launcher's own choice of compiler, as a user gets it.
        program.export("JAVA_OPTS", "");

        try (MixedChats platforms = MixedChats.onEveryChannel(telegram, program)) {
            MixedLoad load = new MixedLoad(program, model, platforms, outside, seed);
            Client client = load.start();
            load.awaitChannels(client);
            List<Footprint> samples = new ArrayList<>();
            long nextToBlock = FIRST_TO_BLOCK;
            Instant began = Instant.now();
            for (int sample = 1; sample <= SAMPLES; sample++) {
                while (Instant.now().isBefore(began.plus(betweenSamples.multipliedBy(sample)))) {
                    load.step(client);
                    if (random.nextInt(12) == 0) {
                        telegram.direct(nextToBlock++).send("/status");
                    }
                    Thread.sleep(random.nextInt(SLOWEST_STEP_MS));
                }
                samples.add(Footprint.of(program.gateway().handle(), RESULTS.resolve("objects-" + sample + ".txt")));
                System.out.println(Instant.now() + " " + samples.getLast().values());
            }

            MixedLoad.Verdict verdict = load.finish(client);
            Tally tally = verdict.tally();
            tally.require(
                    "Replies to dead routes",
                    client.call("outbox.count", Map.of())
                            .required("channels")
                            .valueStream()
                            .mapToLong(channel -> channel.path("count").asLong())
                            .sum());
            System.out.println(tally + "\n\n" + Footprint.table(samples));
            assertThat(Stream.of(verdict.findings(), tally.findings(), Footprint.check(samples))
                            .flatMap(List::stream))
                    .isEmpty();
        }
    }
}
