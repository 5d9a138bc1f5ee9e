/** Gives the agent a notebook for each session. */
@NullMarked
package dev.laneway.examples.notebook;

import org.jspecify.annotations.NullMarked;
