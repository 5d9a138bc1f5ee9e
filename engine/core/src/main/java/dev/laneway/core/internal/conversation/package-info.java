/** Has runtimes forget the conversations that have ended. */
@NullMarked
package dev.laneway.core.internal.conversation;

import org.jspecify.annotations.NullMarked;
