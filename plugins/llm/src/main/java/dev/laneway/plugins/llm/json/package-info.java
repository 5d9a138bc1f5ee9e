/** The plugin's one way to read and write JSON. */
@NullMarked
package dev.laneway.plugins.llm.json;

import org.jspecify.annotations.NullMarked;
