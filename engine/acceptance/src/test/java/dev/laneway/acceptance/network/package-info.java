/** The program behind a real proxy and a private certificate authority, and {@code doctor --online}. */
@NullMarked
package dev.laneway.acceptance.network;

import org.jspecify.annotations.NullMarked;
