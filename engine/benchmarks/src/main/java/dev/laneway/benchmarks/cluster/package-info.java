/** Measures three nodes of the built program against one, and how long their sessions wait when one goes. */
@NullMarked
package dev.laneway.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
