/** Turns Markdown into what a chat can show. A plugin that uses this library packs it into its own jar. */
@NullMarked
package dev.laneway.markdown;

import org.jspecify.annotations.NullMarked;
