package dev.laneway.core.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.lane.LaneView;
import dev.laneway.core.time.VirtualTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LanePropertiesTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d");

    @Property(seed = "1", tries = 3000)
    void noLaneIsEverOverfullOrWedged(@ForAll long seed) {
        Random random = new Random(seed);
        LaneScheduler scheduler = new LaneScheduler(new LaneLimits(Map.of("a", 2)), new VirtualTime());
        List<Lease> leases = new ArrayList<>();
        for (int step = 0; step < 30; step++) {
            List<Lease> running = running(leases);
            if (random.nextInt(3) == 0 && !leases.isEmpty()) {
                leases.remove(random.nextInt(leases.size())).release();
            } else {
                List<String> path = new ArrayList<>(NAMES);
                Collections.shuffle(path, random);
                Lease parent =
                        running.isEmpty() || random.nextBoolean() ? null : running.get(random.nextInt(running.size()));
                leases.add(scheduler.request(path.subList(0, 1 + random.nextInt(3)), "work", parent));
            }
            leases.removeIf(lease -> lease.granted().isCompletedExceptionally());
            for (String name : NAMES) {
                assertThat(running(leases).stream().filter(lease -> lease.path.contains(name)))
                        .hasSizeLessThanOrEqualTo(name.equals("a") ? 2 : 1);
            }
        }
        while (!leases.isEmpty()) {
            Lease free = running(leases).stream()
                    .filter(lease -> leases.stream().noneMatch(child -> child.parent == lease))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("No work can end"));
            leases.remove(free);
            free.release();
            leases.removeIf(lease -> lease.granted().isCompletedExceptionally());
        }
        assertThat(scheduler.view()).containsExactly(new LaneView("a", 2, 0, 0, List.of(), List.of()));
    }

    private static List<Lease> running(List<Lease> leases) {
        return leases.stream().filter(lease -> lease.granted().isDone()).toList();
    }
}
