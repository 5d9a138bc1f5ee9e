/** Named first-in, first-out lanes, each with a limit on how many may hold it at once. */
@NullMarked
package dev.laneway.core.internal.lane;

import org.jspecify.annotations.NullMarked;
