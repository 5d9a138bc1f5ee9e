/**
 * Work that no person is waiting for: subagents, cron jobs and heartbeats. A task is a session of its own with one
 * message, so it is stored, resumed, timed out and cancelled as any other turn is.
 */
@NullMarked
package dev.laneway.core.internal.background;

import org.jspecify.annotations.NullMarked;
