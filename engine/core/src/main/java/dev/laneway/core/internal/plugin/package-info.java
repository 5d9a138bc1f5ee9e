/** Finds, builds and isolates extensions, from plugin jars and from an embedding program. */
@NullMarked
package dev.laneway.core.internal.plugin;

import org.jspecify.annotations.NullMarked;
