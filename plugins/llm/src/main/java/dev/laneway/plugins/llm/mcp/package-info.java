/**
 * Tools from Model Context Protocol servers. Nothing here is loaded unless one is configured.
 *
 * <p>{@code McpServer} offers a server's tools for as long as the gateway runs. Its {@code Connector} keeps one {@code
 * McpConnection} at a time, which speaks a {@code Revision} of the protocol over a {@code Transport}.
 */
@NullMarked
package dev.laneway.plugins.llm.mcp;

import org.jspecify.annotations.NullMarked;
