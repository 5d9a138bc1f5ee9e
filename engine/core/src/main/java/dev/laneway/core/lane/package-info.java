/** The lanes, as a program that embeds the engine sees them. */
@NullMarked
package dev.laneway.core.lane;

import org.jspecify.annotations.NullMarked;
