/** How the engine's records lie in rows, for every store on SQL. It may change with any release. */
@NullMarked
package dev.laneway.store.internal;

import org.jspecify.annotations.NullMarked;
