/** Checks a configuration against the keys that the engine and the plugins declare. */
@NullMarked
package dev.laneway.core.internal.schema;

import org.jspecify.annotations.NullMarked;
