/** The shell around the sessions' state machines: feeds them events, stores their changes and performs their effects. */
@NullMarked
package dev.laneway.core.internal.session;

import org.jspecify.annotations.NullMarked;
