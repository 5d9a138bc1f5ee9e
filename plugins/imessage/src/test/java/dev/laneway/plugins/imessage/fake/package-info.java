/** A strict fake of imsg, written from its documents and source. */
@NullMarked
package dev.laneway.plugins.imessage.fake;

import org.jspecify.annotations.NullMarked;
