/** Sends a trace of each run to OpenTelemetry. */
@NullMarked
package dev.laneway.examples.tracing;

import org.jspecify.annotations.NullMarked;
