/** The one place that knows the order: decide, commit, and only then act. */
@NullMarked
package dev.laneway.core.internal.commit;

import org.jspecify.annotations.NullMarked;
