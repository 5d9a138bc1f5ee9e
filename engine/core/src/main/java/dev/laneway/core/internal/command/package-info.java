/** Reads chat commands, and words their replies. */
@NullMarked
package dev.laneway.core.internal.command;

import org.jspecify.annotations.NullMarked;
