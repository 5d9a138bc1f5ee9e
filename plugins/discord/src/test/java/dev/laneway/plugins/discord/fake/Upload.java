package dev.laneway.plugins.discord.fake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The body of a request: JSON alone, or a form with the parts {@code payload_json} and {@code files[n]}. */
record Upload(JsonNode json, List<BotFile> files) {
    private static final String FORM = "multipart/form-data; boundary=";
    private static final Pattern HEAD = Pattern.compile("\r\nContent-Disposition: form-data; name="
            + "\"(?:payload_json\"|files\\[\\d]\"; filename=\"([^\"\\\\\r\n]+)\")(?:\r\n[^\r\n]+)*\r\n\r\n");

    static Upload read(String contentType, byte[] body) {
        if (!contentType.startsWith(FORM)) {
            return new Upload(Answer.JSON.readTree(body), List.of());
        }
        JsonNode json = Answer.JSON.createObjectNode();
        List<BotFile> files = new ArrayList<>();
        String[] parts = ("\r\n" + new String(body, ISO_8859_1))
                .split(Pattern.quote("\r\n--" + contentType.substring(FORM.length())), -1);
        for (String part : List.of(parts).subList(1, parts.length - 1)) {
            Matcher head = HEAD.matcher(part);
            Refusal.unless(head.lookingAt(), 400, 50035, "Invalid Form Body: part");
            byte[] content = part.substring(head.end()).getBytes(ISO_8859_1);
            Refusal.unless(content.length <= 20 << 20, 413, 40005, "Request entity too large");
            if (head.group(1) == null) {
                json = Answer.JSON.readTree(content);
            } else {
                files.add(new BotFile(new String(head.group(1).getBytes(ISO_8859_1), UTF_8), ByteBuffer.wrap(content)));
            }
        }
        return new Upload(json, List.copyOf(files));
    }
}
