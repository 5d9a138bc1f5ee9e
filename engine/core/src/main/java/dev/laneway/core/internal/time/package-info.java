/** Time and threads, injected everywhere so that tests can drive both. */
@NullMarked
package dev.laneway.core.internal.time;

import org.jspecify.annotations.NullMarked;
