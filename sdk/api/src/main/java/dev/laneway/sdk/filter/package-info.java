/** Filters, which change or refuse messages and replies. Start at {@link dev.laneway.sdk.filter.Filter}. */
@NullMarked
package dev.laneway.sdk.filter;

import org.jspecify.annotations.NullMarked;
