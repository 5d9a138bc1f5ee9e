/** Everything that goes out to a channel: stored replies, previews, typing and receipts. */
@NullMarked
package dev.laneway.core.internal.delivery;

import org.jspecify.annotations.NullMarked;
