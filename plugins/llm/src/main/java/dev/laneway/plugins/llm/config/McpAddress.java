package dev.laneway.plugins.llm.config;

import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A tool server that is reached over Streamable HTTP. Its path, query and headers may all hold secrets. */
public record McpAddress(URI url, Map<String, String> headers) implements McpServerSettings.Location {
    private static final Pattern HEADER_NAME = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
    /** Pasted settings often have these, and the protocol allows only the values that are sent anyway. */
    private static final Pattern REDUNDANT = Pattern.compile("(?i)accept|content-type");

    private static final Pattern RESERVED = Pattern.compile(
            "(?i)host|connection|content-length|transfer-encoding|expect|upgrade|last-event-id|mcp-(session-id|protocol-version|method|name|param-.*)");

    static McpAddress of(String url, Map<String, String> headers, String key) {
        return new McpAddress(checkedUrl(url, key + ".url"), checkedHeaders(headers, key + ".headers"));
    }

    @Override
    public String toString() {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    private static URI checkedUrl(String text, String key) {
        String rule = key + " must be an http or https address without spaces, such as https://example.org/mcp";
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException quotesTheAddress) {
            throw new SetupException(rule);
        }
        if (!text.matches("(?i)https?://.*") || url.getHost() == null || url.getPort() > 65535) {
            throw new SetupException(rule);
        }
        if (url.getRawUserInfo() != null) {
            throw new SetupException(key + " holds a login; send it in headers, as Authorization");
        }
        return url;
    }

    // The HTTP client would quote a header when it refused one.
    private static Map<String, String> checkedHeaders(Map<String, String> given, String key) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.forEach((name, value) -> {
            if (!HEADER_NAME.matcher(name).matches()) {
                throw new SetupException(key
                        + " has a name that no header can have; write each as in { Authorization: \"Bearer ...\" }");
            }
            if (RESERVED.matcher(name).matches()) {
                throw new SetupException(key + "." + name + " is set by Laneway itself; leave it out");
            }
            if (!value.strip().matches("[ -~\t]+")) {
                throw new SetupException(
                        key + "." + name + " is empty, or holds a line break or a character outside ASCII");
            }
            if (!REDUNDANT.matcher(name).matches() && headers.put(name, value.strip()) != null) {
                throw new SetupException(key + " has " + name + " twice, in different cases; keep one");
            }
        });
        return Map.copyOf(headers);
    }
}
