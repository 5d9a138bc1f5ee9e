/** The engine's side of a channel: who is let in, which session a message belongs to, and keeping it connected. */
@NullMarked
package dev.laneway.core.internal.channel;

import org.jspecify.annotations.NullMarked;
