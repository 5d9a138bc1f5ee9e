package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.net.Network;
import dev.laneway.sdk.net.ProxyException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The calls to Meta. No redirect is followed, so the token reaches only the hosts that this class names. */
final class GraphApi implements AutoCloseable {
    // An upload and its message must fit into the time that the engine gives one send.
    private static final Duration CALL_LIMIT = Duration.ofSeconds(20);
    private static final Duration TRANSFER_LIMIT = Duration.ofSeconds(35);

    private final WhatsappSettings settings;
    private final HttpClient http;

    GraphApi(WhatsappSettings settings, Network network) {
        this.settings = settings;
        http = network.httpClient()
                // With a connection each, one that has gone dead leaves only one send in doubt.
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(10))
                .build();
    }

    /** Reads about the business's number, and changes nothing. */
    JsonNode number(String query) throws GraphException, InterruptedException {
        return call(request(settings.phoneNumberId() + query), CALL_LIMIT);
    }

    JsonNode post(ObjectNode message) throws GraphException, InterruptedException {
        byte[] body = Json.bytes(message.put("messaging_product", "whatsapp"));
        return call(
                request(settings.phoneNumberId() + "/messages")
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofByteArray(body)),
                CALL_LIMIT);
    }

    /** Gives the media's id. The name must hold no quote or control character. */
    String upload(String name, String mediaType, byte[] content) throws GraphException, InterruptedException {
        String boundary = UUID.randomUUID().toString();
        String field = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        String head = field + "\"messaging_product\"\r\n\r\nwhatsapp\r\n"
                + field + "\"type\"\r\n\r\n" + mediaType + "\r\n"
                + field + "\"file\"; filename=\"" + name + "\"\r\nContent-Type: " + mediaType + "\r\n\r\n";
        HttpRequest.Builder request = request(settings.phoneNumberId() + "/media")
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(BodyPublishers.concat(
                        BodyPublishers.ofString(head),
                        BodyPublishers.ofByteArray(content),
                        BodyPublishers.ofString("\r\n--" + boundary + "--\r\n")));
        return call(request, TRANSFER_LIMIT).path("id").asString("");
    }

    /** Asks for the file's address each time, since that lasts only five minutes. */
    byte[] download(String mediaId) throws IOException {
        try {
            JsonNode media = lookUp(mediaId);
            if (media.path("file_size").asLong(0) > Attachment.MAX_BYTES) {
                throw DownloadException.gone("The file has over " + (Attachment.MAX_BYTES >> 20) + " MiB");
            }
            HttpResponse<byte[]> response =
                    exchange(requestForFile(media.path("url").asString("")), TRANSFER_LIMIT);
            if (response.headers().firstValue("Content-Type").orElse("").startsWith("text/html")
                    && !media.path("mime_type").asString("").startsWith("text/html")) {
                throw DownloadException.gone("WhatsApp answered with a web page in place of the file");
            }
            return response.body();
        } catch (GraphException e) {
            throw DownloadException.retryAfter(e.retryAfter(), e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The download was interrupted");
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private JsonNode lookUp(String mediaId) throws IOException, InterruptedException {
        try {
            return call(request(URLEncoder.encode(mediaId, UTF_8)), CALL_LIMIT);
        } catch (GraphException e) {
            throw e.isFinal() ? DownloadException.gone(e.getMessage()) : e;
        }
    }

    private HttpRequest.Builder requestForFile(String address) throws DownloadException {
        try {
            URI file = URI.create(address);
            URI api = settings.apiUrl();
            if ((api.getScheme().equals(file.getScheme()) && Objects.equals(api.getAuthority(), file.getAuthority()))
                    || ("https".equals(file.getScheme())
                            && String.valueOf(file.getHost()).endsWith(".fbsbx.com"))) {
                return HttpRequest.newBuilder(file);
            }
            throw DownloadException.gone("The file is at " + file.getHost() + ", which must not get the token");
        } catch (IllegalArgumentException e) {
            throw DownloadException.gone("WhatsApp gave no usable address for the file");
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(settings.apiUrl() + "/" + path));
    }

    private JsonNode call(HttpRequest.Builder request, Duration limit) throws GraphException, InterruptedException {
        JsonNode answer = Json.read(exchange(request, limit).body());
        if (!answer.isObject()) {
            throw new GraphException(GraphException.NO_ANSWER, "what came back is not the Graph API's JSON");
        }
        return answer;
    }

    /** Gives only an answer with a status of success. */
    private HttpResponse<byte[]> exchange(HttpRequest.Builder request, Duration limit)
            throws GraphException, InterruptedException {
        request.header("Authorization", "Bearer " + settings.accessToken()).header("User-Agent", "Laneway");
        // A request's own timeout would end with the headers, and a body can stall too.
        CompletableFuture<HttpResponse<byte[]>> pending =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            HttpResponse<byte[]> response = pending.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                throw refusal(response);
            }
            return response;
        } catch (TimeoutException e) {
            throw new GraphException(GraphException.NO_ANSWER, "the call took over " + limit.toSeconds() + " s");
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            boolean notSent = cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException
                    || cause instanceof ProxyException;
            throw new GraphException(
                    notSent ? GraphException.NOT_SENT : GraphException.NO_ANSWER,
                    settings.redact(String.valueOf(cause)));
        } finally {
            pending.cancel(true);
        }
    }

    private GraphException refusal(HttpResponse<byte[]> response) {
        JsonNode error = Json.read(response.body()).path("error");
        long askedSeconds = response.headers()
                .firstValue("Retry-After")
                .filter(value -> value.matches("\\d{1,4}"))
                .map(Long::parseLong)
                .orElse(0L);
        return GraphException.of(
                response.statusCode(),
                error.path("code").asInt(0),
                settings.redact(GraphException.describe(error)),
                askedSeconds);
    }
}
