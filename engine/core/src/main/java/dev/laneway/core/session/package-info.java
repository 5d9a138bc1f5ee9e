/** A session as a program sees it, and the limits on all sessions together. */
@NullMarked
package dev.laneway.core.session;

import org.jspecify.annotations.NullMarked;
