package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A request that is ready to be posted.
 *
 * @param parser splits the response into events
 */
public record Request(String url, Map<String, List<String>> headers, String body, ServerSentEventParser parser) {
    /** This request with a changed body. It costs a second encoding, so a dialect calls it only when it must. */
    Request amended(Consumer<ObjectNode> change) {
        ObjectNode tree = Json.read(body, ObjectNode.class).orElseThrow();
        change.accept(tree);
        return new Request(url, headers, Json.write(tree), parser);
    }

    Request withHeader(String name, String value) {
        Map<String, List<String>> more = new HashMap<>(headers);
        more.put(name, List.of(value));
        return new Request(url, more, body, parser);
    }

    /** Leaves out the headers, which hold the key. */
    @Override
    public String toString() {
        return url;
    }
}
