/** Reads the operator's file, and the values in it. */
@NullMarked
package dev.laneway.core.config;

import org.jspecify.annotations.NullMarked;
