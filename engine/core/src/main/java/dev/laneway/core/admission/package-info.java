/** What a program hands the engine, and the answer that it gets. */
@NullMarked
package dev.laneway.core.admission;

import org.jspecify.annotations.NullMarked;
