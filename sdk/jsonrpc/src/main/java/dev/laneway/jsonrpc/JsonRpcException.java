package dev.laneway.jsonrpc;

import java.io.IOException;
import tools.jackson.databind.JsonNode;

/** The child answered a request with an error. The message is the child's own, made fit for the log. */
public final class JsonRpcException extends IOException {
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;

    private static final long serialVersionUID = 1L;

    private final int code;
    private final transient JsonNode data;

    JsonRpcException(int code, String message, JsonNode data) {
        super(message);
        this.code = code;
        this.data = data;
    }

    public int code() {
        return code;
    }

    /** A missing node if the error had none. */
    public JsonNode data() {
        return data;
    }
}
