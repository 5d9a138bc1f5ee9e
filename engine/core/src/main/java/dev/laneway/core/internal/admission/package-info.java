/** The way in: limits, duplicates, commands and settings, up to the commit that acknowledges a message. */
@NullMarked
package dev.laneway.core.internal.admission;

import org.jspecify.annotations.NullMarked;
