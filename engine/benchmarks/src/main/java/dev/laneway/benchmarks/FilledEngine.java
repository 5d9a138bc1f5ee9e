package dev.laneway.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Footprint;
import dev.laneway.benchmarks.rig.Gate;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.Scale;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.Requester;
import dev.laneway.core.session.BacklogLimits;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The process that {@link Capacity} starts with a capped heap, and kills. It fills a new store or recovers one that is
 * there, and prints a zero when its first turn begins. Then it prints one number for each thing that it
 * finds.
 */
final class FilledEngine {
    private FilledEngine() {}

    public static void main(String[] arguments) throws Exception {
        Fill fill = Fill.valueOf(arguments[0]);
        Scale scale = Scale.valueOf(arguments[1]);
        Path store = Path.of(arguments[2]);
        boolean isNew = !Files.exists(store);
        Gate gate = new Gate(() -> System.out.println(0));
        Laneway laneway = withLimits(Engines.on(store).runtime(gate), scale).start();
        laneway.lanes().setLimit(LaneNames.MAIN, fill.slots(scale));
        if (isNew) {
            Load.admit(laneway, fill.senders(), fill.messages(scale), index -> fill.message(scale, index));
        }
        gate.awaitRuns(fill.slots(scale));
        var load = laneway.load();
        checkState(load.liveRuns() + load.waitingMessages() == fill.messages(scale), "Messages are missing: %s", load);
        System.out.println(load.liveRuns());
        System.out.println(Footprint.heapMiB());
        System.out.println(refusalMillis(laneway, fill));
        // Ends with its parent, should that die before killing it.
        System.in.readAllBytes();
    }

    /** Negative unless one more message is refused as one that may be retried; it is then taken back. */
    private static double refusalMillis(Laneway laneway, Fill fill) {
        long began = System.nanoTime();
        Admitted answer = laneway.send(fill.straw());
        if (answer instanceof Admitted.Stored stored) {
            laneway.cancel(stored.status().message().number(), Requester.ADMIN);
        }
        return answer instanceof Admitted.Refused refused && refused.retryable()
                ? (System.nanoTime() - began) / 1e6
                : -1;
    }

    /** At full scale, the limits are the engine's own. */
    private static LanewayBuilder withLimits(LanewayBuilder builder, Scale scale) {
        BacklogLimits scaled =
                new BacklogLimits(Fill.MESSAGES.amount(scale), Fill.TEXT.amount(scale), Fill.ATTACHMENTS.amount(scale));
        return scale == Scale.FULL
                ? builder
                : builder.override(binder -> binder.bind(BacklogLimits.class).toInstance(scaled));
    }
}
