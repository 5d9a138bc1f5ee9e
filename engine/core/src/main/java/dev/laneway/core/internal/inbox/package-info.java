/** The stored inbox: what platforms have pushed, until it has been parsed and admitted. */
@NullMarked
package dev.laneway.core.internal.inbox;

import org.jspecify.annotations.NullMarked;
