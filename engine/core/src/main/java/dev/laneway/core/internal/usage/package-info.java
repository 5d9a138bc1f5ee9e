/** Counts turns and tokens, and holds senders to their budgets. */
@NullMarked
package dev.laneway.core.internal.usage;

import org.jspecify.annotations.NullMarked;
