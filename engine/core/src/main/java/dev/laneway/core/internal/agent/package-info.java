/** Named agents, the accounts of a channel, and the bindings between them, as the configuration gives them. */
@NullMarked
package dev.laneway.core.internal.agent;

import org.jspecify.annotations.NullMarked;
