/** The shards, and the parts of the node that bring them work: admission, timers and the tries during an outage. */
@NullMarked
package dev.laneway.core.internal.shard;

import org.jspecify.annotations.NullMarked;
