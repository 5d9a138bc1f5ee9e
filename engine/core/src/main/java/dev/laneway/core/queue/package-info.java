/** What a request to cancel a message can meet. */
@NullMarked
package dev.laneway.core.queue;

import org.jspecify.annotations.NullMarked;
