package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.AnthropicRules.demand;
import static dev.laneway.plugins.llm.fake.AnthropicRules.invalid;
import static dev.laneway.plugins.llm.fake.Json.object;
import static dev.laneway.plugins.llm.fake.Json.string;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How Anthropic wants its thinking blocks back: unchanged, in their places, and after the same conversation. */
final class ThinkingRules {
    private static final String BETA = "thinking-binding-controls-2026-08-01";

    private ThinkingRules() {}

    static void check(ModelRequest request, Host host) {
        boolean bound = !dropsUnboundBlocks(request, host) && host.service != Service.OLDER_CLAUDE;
        JsonNode messages = request.body().path("messages");
        for (int i = 0; i < messages.size(); i++) {
            JsonNode content = messages.path(i).path("content");
            for (int j = 0; j < content.size(); j++) {
                JsonNode block = content.path(j);
                if (isThinking(block)) {
                    String fault = "messages.%d.content.%d: Invalid `%s` in `%s` block"
                            .formatted(i, j, block.has("data") ? "data" : "signature", Json.type(block));
                    JsonNode given = host.issued(request, seal(block));
                    demand(block.equals(given.path("block")), fault);
                    if (bound && given.path("prefix").asInt() != prefix(request, i)) {
                        throw invalid(fault
                                        + ". The block is bound to a different conversation. Remove the block, or set"
                                        + " `thinking.block_binding.prefix_mismatch_behavior` to \"drop_block\".")
                                .unforeseeable();
                    }
                }
            }
        }
        latestStep(request, host);
    }

    /** Notes an answer's blocks, so that a later request can be held to them. */
    static void issue(ModelRequest request, Host host, JsonNode content) {
        if (content.valueStream().anyMatch(ThinkingRules::isThinking)) {
            int prefix = prefix(request, request.body().path("messages").size());
            for (JsonNode block : content) {
                host.issue(request, seal(block), object("block", block, "prefix", prefix, "content", content));
            }
        }
    }

    private static boolean dropsUnboundBlocks(ModelRequest request, Host host) {
        JsonNode thinking = request.body().path("thinking");
        String type = Json.type(thinking);
        demand(thinking.isMissingNode() || type.matches("adaptive|enabled|disabled"), "thinking.type: Field required");
        demand(
                !type.equals("adaptive") || host.service != Service.OLDER_CLAUDE,
                "adaptive thinking is not supported on this model");
        demand(
                !type.equals("enabled")
                        || thinking.path("budget_tokens").asInt(Integer.MAX_VALUE) < request.maxOutputTokens(),
                "`max_tokens` must be greater than `thinking.budget_tokens`.");
        demand(
                !thinking.has("block_binding")
                        || request.headers().getOrDefault("anthropic-beta", "").contains(BETA),
                "thinking." + type + ".block_binding: Extra inputs are not permitted");
        return string(thinking.path("block_binding"), "prefix_mismatch_behavior")
                .equals("drop_block");
    }

    /** After a change to the prefix, the documented remedy is to take all thinking out. */
    private static void latestStep(ModelRequest request, Host host) {
        JsonNode messages = request.body().path("messages");
        int index = messages.size() - 2;
        JsonNode content = messages.path(index).path("content");
        Json.ofType(content, "tool_use").findFirst().ifPresent(call -> {
            JsonNode given = host.issued(request, seal(call));
            if (!given.isMissingNode()
                    && (given.path("prefix").asInt() == prefix(request, index)
                            || content.valueStream().anyMatch(ThinkingRules::isThinking))) {
                demand(
                        outline(content).equals(outline(given.path("content"))),
                        "messages." + index
                                + ".content.0: `thinking` or `redacted_thinking` blocks in the latest assistant"
                                + " message cannot be modified. These blocks must remain as they were in the original response.");
            }
        });
    }

    private static List<String> outline(JsonNode content) {
        return content.valueStream()
                .filter(block -> !Json.type(block).equals("text")
                        || !string(block, "text").isBlank())
                .map(ThinkingRules::seal)
                .toList();
    }

    /** A hash of the system prompt, the tools and the first messages. Marks for the cache are no part of it. */
    private static int prefix(ModelRequest request, int messages) {
        JsonNode body = request.body();
        List<Object> parts = new ArrayList<>(List.of(plain(body.path("system")), plain(body.path("tools"))));
        for (int i = 0; i < messages; i++) {
            parts.add(plain(body.path("messages").path(i).path("content")));
        }
        return Objects.hashCode(parts);
    }

    private static List<JsonNode> plain(JsonNode content) {
        return content.isString()
                ? List.of(object("type", "text", "text", content))
                : content.valueStream()
                        .filter(block -> !isThinking(block))
                        .<JsonNode>map(block -> ((ObjectNode) block.deepCopy()).without("cache_control"))
                        .toList();
    }

    /** What tells a block from all others. */
    private static String seal(JsonNode block) {
        return Json.type(block) + ":" + string(block, "signature") + string(block, "data") + string(block, "id");
    }

    private static boolean isThinking(JsonNode block) {
        return Json.type(block).endsWith("thinking");
    }
}
