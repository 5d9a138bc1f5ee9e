/** The channels through {@code laneway serve}, against their platforms' fakes, and the real agents behind them. */
@NullMarked
package dev.laneway.acceptance.channels;

import org.jspecify.annotations.NullMarked;
