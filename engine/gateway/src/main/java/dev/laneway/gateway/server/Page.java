package dev.laneway.gateway.server;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the web page from the jar. It holds no data, so it needs no token. */
final class Page {
    private static final String ROOT = "/dev/laneway/gateway/web";
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-]++)++\\.(\\w+)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** Even if a reply's text did become markup, it could run no script and reach no other host. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'";

    private Page() {}

    private static @Nullable InputStream open(String path) throws IOException {
        return Page.class.getResourceAsStream(path.equals("/lib/marked.js") ? marked() : ROOT + path);
    }

    /** A WebJar's paths hold its version, which only the POM should name. */
    private static String marked() throws IOException {
        Properties jar = new Properties();
        try (InputStream in = Page.class.getResourceAsStream("/META-INF/maven/org.webjars.npm/marked/pom.properties")) {
            jar.load(in);
        }
        return "/META-INF/resources/webjars/marked/" + jar.getProperty("version") + "/lib/marked.esm.js";
    }

    static void serve(Context context) throws IOException {
        Matcher file = FILE.matcher(context.path().equals("/") ? "/index.html" : context.path());
        String type = file.matches() ? TYPES.get(file.group(1)) : null;
        try (InputStream content = type == null ? null : open(file.group())) {
            if (type == null || content == null) {
                context.status(HttpStatus.NOT_FOUND).result("There is no such page.\n");
                return;
            }
            context.contentType(type)
                    .header("Content-Security-Policy", POLICY)
                    .header("X-Content-Type-Options", "nosniff")
                    .header("Referrer-Policy", "no-referrer")
                    .header("Cache-Control", "no-cache")
                    .result(content.readAllBytes());
        }
    }
}
