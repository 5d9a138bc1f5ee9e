package dev.laneway.core.internal.queue;

import java.util.Map;

/**
 * A session's timing. All instants are on the clock that never jumps.
 *
 * @param quietUntil the end of the last admitted message's quiet window
 * @param windowMs the length of that window
 * @param turnSince since when a turn could have gone but for the window
 * @param steerSince since when a steering batch could have gone but for the window
 * @param albums for each album that may still grow, by message number, when it counts as complete
 * @param wakeAt when the session next needs a {@link SessionEvent.Tick}
 */
public record Pace(
        long quietUntil, long windowMs, long turnSince, long steerSince, Map<Long, Long> albums, long wakeAt) {

    static final Pace REST = new Pace(0, 0, Moment.NEVER, Moment.NEVER, Map.of(), Moment.NEVER);
}
