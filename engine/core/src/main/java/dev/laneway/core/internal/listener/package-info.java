/** Passes the engine's events to plugins' listeners. */
@NullMarked
package dev.laneway.core.internal.listener;

import org.jspecify.annotations.NullMarked;
