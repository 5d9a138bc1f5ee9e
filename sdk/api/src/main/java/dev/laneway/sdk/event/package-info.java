/** The event stream, read-only. Start at {@link dev.laneway.sdk.event.Listener}. */
@NullMarked
package dev.laneway.sdk.event;

import org.jspecify.annotations.NullMarked;
