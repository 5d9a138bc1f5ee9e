package dev.laneway.core.internal.remote;

/** The names of the units that a cluster places. */
public final class Units {
    public static final String SHARD = "shard:";
    public static final String CHANNEL = "channel:";
    public static final String RECORDS = "records:";

    /** Does for the whole cluster what one node must: it sweeps the history, and counts what was turned away. */
    public static final String ALL_RECORDS = RECORDS + "all";

    private Units() {}

    public static String ofShard(int index) {
        return SHARD + index;
    }

    public static String ofChannel(String id) {
        return CHANNEL + id;
    }

    public static int shardOf(String unit) {
        return Integer.parseInt(unit.substring(SHARD.length()));
    }

    public static String channelOf(String unit) {
        return unit.substring(CHANNEL.length());
    }

    /** Its kind, with the colon. */
    static String prefixOf(String unit) {
        return unit.substring(0, unit.indexOf(':') + 1);
    }
}
