/** What a run or a tool asks a person, and how they decided. Start at {@link dev.laneway.sdk.question.Question}. */
@NullMarked
package dev.laneway.sdk.question;

import org.jspecify.annotations.NullMarked;
