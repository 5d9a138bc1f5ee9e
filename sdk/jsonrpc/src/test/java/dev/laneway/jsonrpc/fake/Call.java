package dev.laneway.jsonrpc.fake;

import tools.jackson.databind.JsonNode;

/** A request that a fake got. */
public record Call(String method, JsonNode parameters) {
    /** Empty if it is missing. */
    public String text(String name) {
        return parameters.path(name).asString("");
    }
}
