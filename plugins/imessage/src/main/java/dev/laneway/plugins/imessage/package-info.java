/** The iMessage channel. */
@NullMarked
package dev.laneway.plugins.imessage;

import org.jspecify.annotations.NullMarked;
