/** The Signal channel. */
@NullMarked
package dev.laneway.plugins.signal;

import org.jspecify.annotations.NullMarked;
