/** What an embedding program and the gateway may call and read. Nothing here depends on the engine's internals. */
@NullMarked
package dev.laneway.core.api;

import org.jspecify.annotations.NullMarked;
