/** The files that Codex's commands may change, and the guard that keeps git from running what they write. */
@NullMarked
package dev.laneway.plugins.codex.workspace;

import org.jspecify.annotations.NullMarked;
