package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.tool.ToolResult;
import dev.laneway.sdk.Attachment;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads a call's result. The call has run by then, so a part that cannot be used costs only that part. */
final class ToolResults {
    private final List<String> texts = new ArrayList<>();
    private final List<Attachment> images = new ArrayList<>();

    private ToolResults() {}

    static ToolResult read(JsonNode result, UnaryOperator<String> redact) {
        ToolResults parts = new ToolResults();
        JsonNode content = result.path("content");
        if (content.isArray()) {
            content.forEach(parts::add);
        } else if (result.hasNonNull("content")) {
            parts.add(content);
        }
        String text = String.join("\n", parts.texts);
        if (text.isBlank() && result.hasNonNull("structuredContent")) {
            text = result.path("structuredContent").toString();
        }
        return new ToolResult(
                redact.apply(text), parts.images, result.path("isError").asBoolean());
    }

    private void add(JsonNode part) {
        JsonNode resource = part.path("resource");
        String type = part.path("type").asText("unknown");
        if (part.isTextual()) {
            texts.add(part.asText());
        } else if (type.equals("text")) {
            texts.add(part.path("text").asText(""));
        } else if (type.equals("image")) {
            addImage(part.path("mimeType").asText("image/png"), part.path("data"));
        } else if (type.equals("resource_link")) {
            texts.add("[Link: " + part.path("uri").asText() + "]");
        } else if (resource.hasNonNull("text")) {
            texts.add(resource.path("text").asText());
        } else if (resource.path("mimeType").asText().startsWith("image/")) {
            addImage(resource.path("mimeType").asText(), resource.path("blob"));
        } else {
            String mediaType =
                    resource.path("mimeType").asText(part.path("mimeType").asText(type));
            texts.add("[Content of the type " + mediaType + ", which cannot be shown to you.]");
        }
    }

    private void addImage(String mediaType, JsonNode data) {
        try {
            byte[] bytes = Base64.getMimeDecoder().decode(data.asText(""));
            images.add(Attachment.of("image " + (images.size() + 1), mediaType, bytes));
        } catch (IllegalArgumentException notBase64) {
            texts.add("[An image that cannot be read.]");
        }
    }
}
