/** The questions that runs put to people: how they are shown, and who may answer. */
@NullMarked
package dev.laneway.core.internal.question;

import org.jspecify.annotations.NullMarked;
