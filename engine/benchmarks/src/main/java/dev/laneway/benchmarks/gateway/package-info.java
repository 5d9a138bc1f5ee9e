/** Whole gateways side by side, each measured from outside as a process. */
@NullMarked
package dev.laneway.benchmarks.gateway;

import org.jspecify.annotations.NullMarked;
