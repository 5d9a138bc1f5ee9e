/** The stuck-session check: a safety net under the normal path. */
@NullMarked
package dev.laneway.core.internal.watchdog;

import org.jspecify.annotations.NullMarked;
