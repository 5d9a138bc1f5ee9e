package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.ToolResult;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Reads a call's result. The call has run by then, so a part that cannot be used costs only that part. Only what the result
 * itself holds becomes a file: no link in it is followed.
 */
final class ToolResults {
    private final UnaryOperator<String> redact;
    private final List<String> texts = new ArrayList<>();
    private final List<Attachment> files = new ArrayList<>();

    private ToolResults(UnaryOperator<String> redact) {
        this.redact = redact;
    }

    static ToolResult read(JsonNode result, UnaryOperator<String> redact) {
        ToolResults parts = new ToolResults(redact);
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
                redact.apply(text), parts.files, result.path("isError").asBoolean());
    }

    private void add(JsonNode part) {
        JsonNode resource = part.path("resource");
        String type = part.path("type").asText("unknown");
        if (part.isTextual()) {
            texts.add(part.asText());
        } else if (type.equals("text")) {
            texts.add(part.path("text").asText(""));
        } else if (type.equals("image") || type.equals("audio")) {
            String mediaType = part.path("mimeType").asText(type.equals("image") ? "image/png" : "audio/wav");
            decode(part.path("data")).ifPresent(bytes -> addFile("", mediaType, bytes));
        } else if (type.equals("resource_link")) {
            texts.add("[Link: " + part.path("uri").asText() + "]");
        } else if (resource.hasNonNull("text")) {
            String text = resource.path("text").asText();
            texts.add(text);
            addResource(resource, "text/plain", redact.apply(text).getBytes(UTF_8));
        } else if (resource.hasNonNull("blob")) {
            // A blob may be text too. This charset leaves every byte that is no part of a secret as it is.
            decode(resource.path("blob"))
                    .map(bytes -> redact.apply(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1))
                    .ifPresent(bytes -> addResource(resource, "application/octet-stream", bytes));
        } else {
            texts.add("[Content of the type " + type + ", which cannot be shown to you.]");
        }
    }

    private Optional<byte[]> decode(JsonNode data) {
        try {
            return Optional.of(Base64.getMimeDecoder().decode(data.asText("")));
        } catch (IllegalArgumentException notBase64) {
            texts.add("[A file that cannot be read.]");
            return Optional.empty();
        }
    }

    private void addResource(JsonNode resource, String usualType, byte[] bytes) {
        String address = redact.apply(resource.path("uri").asText("")).split("[?#]", 2)[0];
        String name = address.substring(Math.max(address.lastIndexOf('/'), address.indexOf(':')) + 1);
        addFile(unescaped(name), resource.path("mimeType").asText(usualType), bytes);
    }

    /** Chat programs choose how to open a file by its ending, so a file with no name gets one from its type. */
    private void addFile(String name, String mediaType, byte[] bytes) {
        String ending = mediaType.replaceFirst("(?s)^[a-z]+/(?:x-)?([a-z0-9]{1,5})([+;].*)?$|.*", "$1");
        String madeUp = "file-" + (files.size() + 1)
                + switch (ending) {
                    case "" -> "";
                    case "plain" -> ".txt";
                    case "mpeg" -> mediaType.startsWith("audio/") ? ".mp3" : ".mpeg";
                    default -> "." + ending;
                };
        files.add(Attachment.of(name.isBlank() ? madeUp : name, redact.apply(mediaType), bytes));
    }

    private static String unescaped(String name) {
        try {
            return URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return name;
        }
    }
}
