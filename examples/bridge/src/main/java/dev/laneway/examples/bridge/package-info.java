/** A channel for a chat service that calls a webhook. */
@NullMarked
package dev.laneway.examples.bridge;

import org.jspecify.annotations.NullMarked;
