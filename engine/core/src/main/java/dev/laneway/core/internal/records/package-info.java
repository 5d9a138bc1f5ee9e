/** Reads traces, and deletes history on request and by age. */
@NullMarked
package dev.laneway.core.internal.records;

import org.jspecify.annotations.NullMarked;
