package dev.laneway.acceptance.crash;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What can befall a cluster. A long fault lasts until sessions are answered without its node, and a short one 2 s. */
enum Fault {
    KILL,
    SIGTERM,
    /** A long pause, after which the node cannot learn for 2 s that it was given up. Only the fence stops its commits. */
    UNAWARE_PAUSE,
    DATABASE_CRASH,
    CUT_FROM_NODES,
    CUT_FROM_DATABASE,
    KILL_AND_RESTART,
    ROLLING_RESTART,
    LONG_PAUSE,
    SHORT_PAUSE,
    DATABASE_RESTART,
    CUT_FROM_ONE_NODE,
    CUT_FROM_ALL,
    SHORT_CUT;

    /** So many of the first are the main kinds, which even the shortest campaign has. */
    static final int MAIN_KINDS = 6;

    /** Every kind comes once before any comes again. */
    static List<Fault> schedule(List<Fault> kinds, int count, Random random) {
        List<Fault> schedule = new ArrayList<>();
        while (schedule.size() < count) {
            List<Fault> round = new ArrayList<>(kinds.subList(0, Math.min(kinds.size(), count - schedule.size())));
            Collections.shuffle(round, random);
            schedule.addAll(round);
        }
        return schedule;
    }

    boolean pauses() {
        return this == UNAWARE_PAUSE || this == LONG_PAUSE || this == SHORT_PAUSE;
    }

    /** Whether the node lives on, and may hear from the database only afterwards. */
    boolean holdsBack() {
        return pauses() || this == CUT_FROM_DATABASE || this == CUT_FROM_ALL || this == SHORT_CUT;
    }
}
