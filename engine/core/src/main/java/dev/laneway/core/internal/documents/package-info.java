/** Records kept as JSON in the store. */
@NullMarked
package dev.laneway.core.internal.documents;

import org.jspecify.annotations.NullMarked;
