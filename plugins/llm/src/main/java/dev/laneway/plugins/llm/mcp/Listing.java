package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A server's list of tools, unchecked.
 *
 * @param objection why the connection cannot call an entry, if it cannot
 * @param redact makes the server's words fit for the model
 */
record Listing(List<JsonNode> entries, Function<JsonNode, Optional<String>> objection, UnaryOperator<String> redact) {}
