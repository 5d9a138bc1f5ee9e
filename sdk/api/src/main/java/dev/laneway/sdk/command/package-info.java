/** Chat commands that plugins add. Start at {@link dev.laneway.sdk.command.Command}. */
@NullMarked
package dev.laneway.sdk.command;

import org.jspecify.annotations.NullMarked;
