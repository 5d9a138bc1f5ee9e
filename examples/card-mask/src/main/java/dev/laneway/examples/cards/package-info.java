/** Masks the numbers of payment cards in messages and replies. */
@NullMarked
package dev.laneway.examples.cards;

import org.jspecify.annotations.NullMarked;
