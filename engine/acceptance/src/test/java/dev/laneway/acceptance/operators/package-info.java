/** Setting the built program up: a first configuration, an imported one, a whole team's, and PostgreSQL. */
@NullMarked
package dev.laneway.acceptance.operators;

import org.jspecify.annotations.NullMarked;
