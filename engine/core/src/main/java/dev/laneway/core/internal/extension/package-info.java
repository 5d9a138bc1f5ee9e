/** Calls plugins' filters, tools and commands: off the commit loop, each on a thread of its own, and within a time limit. */
@NullMarked
package dev.laneway.core.internal.extension;

import org.jspecify.annotations.NullMarked;
