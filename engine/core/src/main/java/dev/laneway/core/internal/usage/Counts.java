package dev.laneway.core.internal.usage;

import static com.google.common.math.LongMath.saturatedAdd;

import dev.laneway.core.message.Keys;
import java.util.List;

/** Turns and tokens. No sum overflows, whatever a runtime reports. */
record Counts(long turns, long input, long output) {
    static final Counts NONE = new Counts(0, 0, 0);

    static Counts parse(String stored) {
        List<String> parts = Keys.split(stored);
        return new Counts(Long.parseLong(parts.get(0)), Long.parseLong(parts.get(1)), Long.parseLong(parts.get(2)));
    }

    String stored() {
        return turns + ":" + input + ":" + output;
    }

    Counts plus(Counts more) {
        return new Counts(turns + more.turns, saturatedAdd(input, more.input), saturatedAdd(output, more.output));
    }

    long tokens() {
        return saturatedAdd(input, output);
    }
}
