/** The store in PostgreSQL, and the table of the nodes that share it. */
@NullMarked
package dev.laneway.postgres;

import org.jspecify.annotations.NullMarked;
