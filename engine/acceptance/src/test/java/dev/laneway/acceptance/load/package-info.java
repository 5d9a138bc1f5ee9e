/** The built program under outages, floods and pauses. */
@NullMarked
package dev.laneway.acceptance.load;

import org.jspecify.annotations.NullMarked;
