/** Reads the operator's configuration and checks it, with errors that name the file and the key. */
@NullMarked
package dev.laneway.core.internal.config;

import org.jspecify.annotations.NullMarked;
