/**
 * One session's queue, as a pure state machine: state and event in, state and effects out. Nothing here has a clock, a
 * thread, a lock, I/O or a plugin call. Start at {@link dev.laneway.core.internal.queue.SessionMachine}.
 */
@NullMarked
package dev.laneway.core.internal.queue;

import org.jspecify.annotations.NullMarked;
