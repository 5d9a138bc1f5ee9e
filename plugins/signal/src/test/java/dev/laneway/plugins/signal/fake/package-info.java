/** A strict fake of signal-cli, written from its documents and source. */
@NullMarked
package dev.laneway.plugins.signal.fake;

import org.jspecify.annotations.NullMarked;
