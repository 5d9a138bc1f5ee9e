/** What background work has posted in a chat, kept until the agent of that chat has heard of it. */
@NullMarked
package dev.laneway.core.internal.post;

import org.jspecify.annotations.NullMarked;
