package dev.laneway.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.net.Network;
import dev.laneway.sdk.net.ProxyException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLHandshakeException;

/** Posts replies, signed as the Standard Webhooks specification says. No result names the address: it may hold a secret. */
final class ReplyPoster {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** It follows no redirect, so a reply goes only where the operator said. */
    private final HttpClient http = Network.current()
            .httpClient()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    SendResult post(Client client, URI url, String chat, OutboundMessage reply)
            throws InterruptedException, GeneralSecurityException {
        String id = reply.idempotencyKey();
        byte[] body = Json.object(json -> {
                    json.writeStringProperty("id", id)
                            .writeStringProperty("chat", chat)
                            .writeStringProperty("text", reply.text())
                            .writeArrayPropertyStart("answers");
                    reply.answers().forEach(json::writeString);
                    json.writeEndArray();
                })
                .getBytes(UTF_8);
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(client.token().getBytes(UTF_8), mac.getAlgorithm()));
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        HttpRequest request = HttpRequest.newBuilder(url)
                .timeout(TIME_LIMIT)
                .header("Content-Type", "application/json")
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        String target = "The replyUrl of " + client.name();
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return resultOf(response, target + " answered " + response.statusCode() + ".");
        } catch (ConnectException | HttpConnectTimeoutException | SSLHandshakeException | ProxyException e) {
            return new SendResult.RetryAfter(
                    Duration.ZERO,
                    target + " cannot be reached. " + Network.current().remedy(url, e));
        } catch (IOException e) {
            return new SendResult.Unknown(
                    target + " gave no answer (" + e.getClass().getSimpleName() + ").");
        }
    }

    void close() {
        http.shutdownNow();
    }

    private static SendResult resultOf(HttpResponse<?> response, String detail) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return new SendResult.Sent("");
        }
        if (status < 500 && status != 408 && status != 429) {
            return new SendResult.Refused(detail);
        }
        long seconds = response.headers()
                .firstValue("Retry-After")
                .filter(value -> value.matches("\\d{1,4}"))
                .map(Long::parseLong)
                .orElse(0L);
        return new SendResult.RetryAfter(Duration.ofSeconds(seconds), detail);
    }
}
