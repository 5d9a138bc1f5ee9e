/** Writes a first configuration. */
@NullMarked
package dev.laneway.gateway.init;

import org.jspecify.annotations.NullMarked;
