/** The engine's clocks and threads, and a stand-in for both in tests. */
@NullMarked
package dev.laneway.core.time;

import org.jspecify.annotations.NullMarked;
