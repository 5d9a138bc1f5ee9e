/** The tests that every store must pass, published in this module's test jar. */
@NullMarked
package dev.laneway.store.contract;

import org.jspecify.annotations.NullMarked;
