package dev.laneway.plugins.llm.fake;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;

/** What one scripted server is like, and the reasoning that it has given out and can therefore recognise. */
final class Host {
    /** What Ollama loads a model with, unless a request says otherwise. */
    static final int OLLAMA_DEFAULT_WINDOW = 4096;

    volatile Service service = Service.USUAL;
    volatile int window = Integer.MAX_VALUE;
    volatile boolean knowsTools = true;
    volatile boolean paused;

    final Queue<String> violations = new ConcurrentLinkedQueue<>();

    private final Map<List<String>, JsonNode> issued = new ConcurrentHashMap<>();

    /** Notes what the request's model gave out under a signature, an item's id or a call's id. */
    void issue(ModelRequest request, String key, JsonNode value) {
        issued.put(List.of(request.model(), key), value);
    }

    /** What the request's model gave out under this key, or a missing node. Another model's is unknown to it. */
    JsonNode issued(ModelRequest request, String key) {
        return issued.getOrDefault(List.of(request.model(), key), Json.object().path(key));
    }
}
