/** The stored records of background tasks. */
@NullMarked
package dev.laneway.core.internal.task;

import org.jspecify.annotations.NullMarked;
