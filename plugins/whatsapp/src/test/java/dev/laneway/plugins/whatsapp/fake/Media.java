package dev.laneway.plugins.whatsapp.fake;

import static dev.laneway.plugins.whatsapp.fake.Refusal.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that Meta holds. */
public record Media(String type, ByteBuffer content) {
    private static final Pattern PART = Pattern.compile("\r\nContent-Disposition: form-data; name=\"(\\w+)\""
            + "(?:; filename=\"[^\"\r\n]+\"\r\nContent-Type: (\\S+))?\r\n\r\n");

    /** As Meta's refusal of another type lists them, without sound and video. */
    private static final Set<String> TYPES = Set.of(
            "application/vnd.ms-powerpoint",
            "application/msword",
            "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
            "application/vnd.openxmlformats-officedocument.presentationml.presentation",
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            "application/pdf",
            "text/plain",
            "application/vnd.ms-excel",
            "image/jpeg",
            "image/png",
            "image/webp");

    static Media uploaded(String contentType, byte[] body) {
        require(contentType.startsWith("multipart/form-data; boundary="), "An upload must be multipart");
        String delimiter = "\r\n--" + contentType.substring(contentType.indexOf('=') + 1);
        String[] parts = ("\r\n" + new String(body, ISO_8859_1)).split(Pattern.quote(delimiter), -1);
        require(parts[0].isEmpty() && parts[parts.length - 1].equals("--\r\n"), "The form is not closed");
        Map<String, String> fields = new HashMap<>();
        String type = "";
        for (int index = 1; index < parts.length - 1; index++) {
            Matcher head = PART.matcher(parts[index]);
            require(head.lookingAt(), "A part has malformed headers");
            fields.put(head.group(1), parts[index].substring(head.end()));
            type = head.group(1).equals("file") ? String.valueOf(head.group(2)) : type;
        }
        require("whatsapp".equals(fields.get("messaging_product")), "The parameter messaging_product is required");
        require(TYPES.contains(type) && type.equals(fields.get("type")), "Param file has the type " + type);
        byte[] content = fields.getOrDefault("file", "").getBytes(ISO_8859_1);
        require(content.length > 0, "The file is empty");
        require(content.length <= (type.startsWith("image/") ? 5 : 100) << 20, "The file is too large");
        return new Media(type, ByteBuffer.wrap(content));
    }
}
