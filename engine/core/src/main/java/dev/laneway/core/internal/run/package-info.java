/** A live run: the thread that calls the runtime, and the engine's side of the {@code Turn} that it is given. */
@NullMarked
package dev.laneway.core.internal.run;

import org.jspecify.annotations.NullMarked;
