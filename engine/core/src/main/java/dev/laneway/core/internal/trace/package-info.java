/** Writes down what happens to messages, for {@code laneway trace}. */
@NullMarked
package dev.laneway.core.internal.trace;

import org.jspecify.annotations.NullMarked;
