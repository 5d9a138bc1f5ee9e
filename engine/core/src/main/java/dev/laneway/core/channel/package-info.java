/** How a channel's messages map to sessions. */
@NullMarked
package dev.laneway.core.channel;

import org.jspecify.annotations.NullMarked;
