package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Optional;

/** An HTTP response whose body cannot be read past {@link Messages#MAX_BYTES}. */
final class HttpAnswer implements AutoCloseable {
    private final HttpResponse<InputStream> response;
    private final InputStream body = new Bounded();

    HttpAnswer(HttpResponse<InputStream> response) {
        this.response = response;
    }

    int status() {
        return response.statusCode();
    }

    boolean isSuccess() {
        return status() / 100 == 2;
    }

    Optional<String> header(String name) {
        return response.headers().firstValue(name);
    }

    boolean isEventStream() {
        return isSuccess()
                && header("Content-Type").orElse("").toLowerCase(Locale.ROOT).startsWith("text/event-stream");
    }

    String text() throws IOException {
        return new String(body.readAllBytes(), UTF_8);
    }

    BufferedReader lines() {
        return new BufferedReader(new InputStreamReader(body, UTF_8));
    }

    @Override
    public void close() throws IOException {
        response.body().close();
    }

    private final class Bounded extends InputStream {
        private long total;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = response.body().read(buffer, offset, length);
            total += count;
            if (total > Messages.MAX_BYTES) {
                throw new McpFailure(
                        McpFailure.Kind.LOST, "its answer was over " + (Messages.MAX_BYTES >> 20) + " MiB");
            }
            return count;
        }
    }
}
