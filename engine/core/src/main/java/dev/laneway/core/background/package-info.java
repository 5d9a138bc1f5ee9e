/** The cron jobs, as a program sees them. */
@NullMarked
package dev.laneway.core.background;

import org.jspecify.annotations.NullMarked;
