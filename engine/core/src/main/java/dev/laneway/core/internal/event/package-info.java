/** The one stream of typed events that feeds typing, receipts, clients, metrics and logs. */
@NullMarked
package dev.laneway.core.internal.event;

import org.jspecify.annotations.NullMarked;
