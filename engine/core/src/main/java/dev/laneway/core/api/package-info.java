/** What an embedding program and the gateway may call and read. Only the packages outside {@code internal} are theirs. */
@NullMarked
package dev.laneway.core.api;

import org.jspecify.annotations.NullMarked;
