/** Tools that plugins offer to agents. Start at {@link dev.laneway.sdk.tool.Tool}. */
@NullMarked
package dev.laneway.sdk.tool;

import org.jspecify.annotations.NullMarked;
