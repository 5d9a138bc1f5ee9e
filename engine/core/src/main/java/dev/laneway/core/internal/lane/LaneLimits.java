package dev.laneway.core.internal.lane;

import dev.laneway.core.config.Section;
import java.util.LinkedHashMap;
import java.util.Map;

/** The configured limits. A lane that is not named has a limit of one. */
public record LaneLimits(Map<String, Integer> byLane) {
    private static final int MAX = 1_000_000;

    public static LaneLimits from(Section root) {
        Section agents = root.section("agents").section("defaults");
        Map<String, Integer> limits = new LinkedHashMap<>();
        limits.put(LaneNames.MAIN, limit(agents, "maxConcurrent"));
        limits.put(LaneNames.SUBAGENT, limit(agents.section("subagents"), "maxConcurrent"));
        limits.put(LaneNames.NESTED, 1);
        limits.put(LaneNames.CRON, limit(root.section("cron"), "maxConcurrentRuns"));
        limits.put(LaneNames.CRON_NESTED, limit(root.section("cron"), "maxConcurrentRuns"));
        Section lanes = root.section("lanes");
        for (String lane : lanes.keys()) {
            if (LaneNames.isSession(lane)) {
                throw lanes.invalid(lane, "cannot be set: a session's lane always has a limit of 1");
            }
            limits.put(lane, limit(lanes, lane));
        }
        return new LaneLimits(limits);
    }

    private static int limit(Section section, String key) {
        return (int) section.integer(key, 1, MAX).orElseThrow();
    }
}
