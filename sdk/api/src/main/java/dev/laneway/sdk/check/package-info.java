/** What {@code laneway doctor --online} asks of a runtime or a channel: {@link dev.laneway.sdk.check.OnlineCheck}. */
@NullMarked
package dev.laneway.sdk.check;

import org.jspecify.annotations.NullMarked;
