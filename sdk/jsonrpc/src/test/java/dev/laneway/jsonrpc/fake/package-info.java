/** A base for fakes of programs that serve JSON-RPC. */
@NullMarked
package dev.laneway.jsonrpc.fake;

import org.jspecify.annotations.NullMarked;
