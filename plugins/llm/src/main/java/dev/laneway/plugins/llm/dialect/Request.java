package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A request that is ready to be posted.
 *
 * @param body belongs to this request alone, so a dialect may change it
 * @param parser splits the response into events
 */
public record Request(String url, Map<String, List<String>> headers, ObjectNode body, ServerSentEventParser parser) {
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
