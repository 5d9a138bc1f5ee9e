package dev.laneway.core.internal.lane;

/** The lanes that the engine itself uses. Any other name is a lane too. */
public final class LaneNames {
    public static final String MAIN = "main";
    public static final String SUBAGENT = "subagent";
    public static final String NESTED = "nested";
    public static final String CRON = "cron";
    public static final String CRON_NESTED = "cron-nested";

    private static final String SESSION_PREFIX = "session:";

    private LaneNames() {}

    /** The lane that keeps a session to one run. Its limit is always one. */
    public static String ofSession(String key) {
        return SESSION_PREFIX + key;
    }

    public static boolean isSession(String lane) {
        return lane.startsWith(SESSION_PREFIX);
    }
}
