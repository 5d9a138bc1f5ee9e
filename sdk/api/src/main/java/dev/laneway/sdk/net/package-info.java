/** The operator's proxy and trusted certificates, for a plugin's connections: {@link dev.laneway.sdk.net.Network}. */
@NullMarked
package dev.laneway.sdk.net;

import org.jspecify.annotations.NullMarked;
