/** The channel {@code http}, through which programs talk to an agent. */
@NullMarked
package dev.laneway.plugins.http;

import org.jspecify.annotations.NullMarked;
