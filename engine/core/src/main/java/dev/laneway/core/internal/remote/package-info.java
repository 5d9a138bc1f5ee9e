/** Calls between the nodes of a cluster. */
@NullMarked
package dev.laneway.core.internal.remote;

import org.jspecify.annotations.NullMarked;
