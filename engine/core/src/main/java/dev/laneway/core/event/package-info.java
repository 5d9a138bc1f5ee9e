/** What the engine tells its listeners. */
@NullMarked
package dev.laneway.core.event;

import org.jspecify.annotations.NullMarked;
