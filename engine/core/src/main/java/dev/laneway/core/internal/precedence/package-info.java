/** Resolves the queue settings of a message, field by field, and says where each came from. */
@NullMarked
package dev.laneway.core.internal.precedence;

import org.jspecify.annotations.NullMarked;
