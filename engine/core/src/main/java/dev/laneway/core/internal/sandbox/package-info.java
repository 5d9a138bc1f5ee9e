/** Keeps the programs that agents start away from the gateway's own files and processes. */
@NullMarked
package dev.laneway.core.internal.sandbox;

import org.jspecify.annotations.NullMarked;
