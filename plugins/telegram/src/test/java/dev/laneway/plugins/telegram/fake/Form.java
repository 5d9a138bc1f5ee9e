package dev.laneway.plugins.telegram.fake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a request's parameters, from a body in which each character stands for one byte. */
final class Form {
    private static final Pattern PART_HEAD = Pattern.compile(
            "(?s)\r\nContent-Disposition: form-data; name=\"(\\w+)\"(?:; filename=\"([^\"\\\\\r\n]*)\")?\r\n(?:.+?\r\n)??\r\n");

    private Form() {}

    /** An upload gives two parameters: its bytes under its own name, and its file name under that and ".name". */
    static Map<String, String> read(String contentType, String body) {
        Map<String, String> parameters = new HashMap<>();
        if (contentType.startsWith("multipart/form-data; boundary=")) {
            String boundary = "\r\n--" + contentType.substring(contentType.indexOf('=') + 1);
            Pattern.compile(boundary, Pattern.LITERAL)
                    .splitAsStream("\r\n" + body)
                    .filter(part -> !part.isEmpty() && !part.startsWith("--"))
                    .forEach(part -> addPart(part, parameters));
        } else {
            Pattern.compile("&")
                    .splitAsStream(body)
                    .filter(pair -> !pair.isEmpty())
                    .map(pair -> pair.split("=", 2))
                    .forEach(pair -> parameters.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
        }
        return Map.copyOf(parameters);
    }

    private static void addPart(String part, Map<String, String> parameters) {
        Matcher head = PART_HEAD.matcher(part);
        if (!head.lookingAt()) {
            return;
        }
        String content = part.substring(head.end());
        if (head.group(2) == null) {
            parameters.put(head.group(1), utf8(content));
        } else {
            parameters.put(head.group(1), content);
            parameters.put(head.group(1) + ".name", utf8(head.group(2)));
        }
    }

    private static String utf8(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
