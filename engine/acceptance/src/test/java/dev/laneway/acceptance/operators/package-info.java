/** Setting the built program up: a first configuration, an imported one, and a whole team's. */
@NullMarked
package dev.laneway.acceptance.operators;

import org.jspecify.annotations.NullMarked;
