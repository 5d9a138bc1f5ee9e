/** Turns voice notes into text. */
@NullMarked
package dev.laneway.examples.voice;

import org.jspecify.annotations.NullMarked;
