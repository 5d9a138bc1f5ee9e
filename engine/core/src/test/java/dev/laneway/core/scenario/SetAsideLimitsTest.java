package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.Collections;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Events that cannot be parsed are kept up to 10,000 or 128 MiB. */
@Tag("e2e")
class SetAsideLimitsTest extends Scenario {
    private final PushingChannel pushing = new PushingChannel(time);

    SetAsideLimitsTest() {
        channel = pushing;
    }

    @ParameterizedTest
    @CsvSource({"10, 1000, 1", "8, 16, 1048576"})
    void oneMoreCostsTheOldest(int batches, int batchSize, int bytes) throws Exception {
        start();
        for (int batch = 0; batch < batches; batch++) {
            putUnreadable(batchSize, bytes);
        }
        InboxAdmin.Counts full = new InboxAdmin.Counts(0, batches * batchSize);
        long oldest = laneway.inbox().list(1).getFirst().id();
        assertThat(laneway.inbox().counts()).containsEntry("chat", full);

        putUnreadable(1, 1);

        assertThat(log.containing("too many are set aside")).hasSize(1);
        restart();
        assertThat(laneway.inbox().counts()).containsEntry("chat", full);
        assertThat(laneway.inbox().discard(oldest)).isFalse();
    }

    /** The channel cannot parse a payload without a space. */
    private void putUnreadable(int count, int bytes) throws Exception {
        pushing.context.inbox().put(Collections.nCopies(count, new InboxEvent("user", "x".repeat(bytes))));
        time.settle();
    }
}
