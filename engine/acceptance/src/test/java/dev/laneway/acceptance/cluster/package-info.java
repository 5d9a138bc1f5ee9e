/** Several nodes of the built program on one PostgreSQL, and what an operator can get wrong about it. */
@NullMarked
package dev.laneway.acceptance.cluster;

import org.jspecify.annotations.NullMarked;
