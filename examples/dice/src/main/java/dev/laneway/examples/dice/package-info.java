/** Adds the chat command /roll. */
@NullMarked
package dev.laneway.examples.dice;

import org.jspecify.annotations.NullMarked;
