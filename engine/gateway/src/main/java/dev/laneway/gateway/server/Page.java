package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the web page from the jar. It holds no data, so it needs no token. */
final class Page {
    private static final String ROOT = "/dev/laneway/gateway/web";
    private static final String IMPORT_MAP = "<script type=\"importmap\">";
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-]++)++\\.(\\w+)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    private static final Map<String, Library> LIBRARIES = Map.of(
            "/lib/preact.js", new Library("preact", "dist/preact.module.js"),
            "/lib/preact-hooks.js", new Library("preact", "hooks/dist/hooks.module.js"),
            "/lib/marked.js", new Library("marked", "lib/marked.esm.js"),
            "/lib/dompurify.js", new Library("dompurify", "dist/purify.es.mjs"),
            "/lib/uplot.js", new Library("uplot", "dist/uPlot.esm.js"),
            "/lib/uplot.css", new Library("uplot", "dist/uPlot.min.css"));

    /** Even if a reply's text did become markup, it could run no script and reach no other host. */
    private static final String POLICY = "default-src 'none'; script-src 'self' 'sha256-" + importMapHash() + "';"
            + " style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'";

    private Page() {}

    /** Browsers take an import map only inline, so the policy allows that one text. */
    private static String importMapHash() {
        try {
            String html = Resources.toString(Resources.getResource(Page.class, ROOT + "/index.html"), UTF_8);
            int start = html.indexOf(IMPORT_MAP) + IMPORT_MAP.length();
            String map = html.substring(start, html.indexOf("</script>", start)).replace("\r\n", "\n");
            return Base64.getEncoder()
                    .encodeToString(Hashing.sha256().hashString(map, UTF_8).asBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable InputStream open(String path) throws IOException {
        Library library = LIBRARIES.get(path);
        return Page.class.getResourceAsStream(library == null ? ROOT + path : library.resource());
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

    private record Library(String webJar, String file) {
        /** A WebJar's paths hold its version, which only the POM should name. */
        String resource() throws IOException {
            Properties jar = new Properties();
            try (InputStream in =
                    Page.class.getResourceAsStream("/META-INF/maven/org.webjars.npm/" + webJar + "/pom.properties")) {
                jar.load(in);
            }
            return "/META-INF/resources/webjars/" + webJar + "/" + jar.getProperty("version") + "/" + file;
        }
    }
}
