/** Where channel accounts live, for the parts that must reach one or commit for it. */
@NullMarked
package dev.laneway.core.internal.account;

import org.jspecify.annotations.NullMarked;
