/** Queue settings, and the layers that they come from. */
@NullMarked
package dev.laneway.core.precedence;

import org.jspecify.annotations.NullMarked;
