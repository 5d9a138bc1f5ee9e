/** JSON-RPC with a child process. A plugin that uses this library packs it into its own jar. */
@NullMarked
package dev.laneway.jsonrpc;

import org.jspecify.annotations.NullMarked;
