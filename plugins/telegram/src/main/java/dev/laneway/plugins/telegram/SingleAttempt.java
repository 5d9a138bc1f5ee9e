package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Response;

/** Telegram has no idempotency key, so a request goes out at most once, and a failure says whether it did. */
final class SingleAttempt {
    private boolean sent;

    private SingleAttempt() {}

    static OkHttpClient client(Duration timeout) {
        return OkHttpNetwork.builder(Network.current())
                // With a connection each, a poll that has gone dead takes no send with it.
                .protocols(List.of(Protocol.HTTP_1_1))
                .retryOnConnectionFailure(false)
                .followRedirects(false)
                .readTimeout(timeout)
                .callTimeout(timeout)
                .addInterceptor(SingleAttempt::aroundCall)
                .addNetworkInterceptor(SingleAttempt::onceConnected)
                .build();
    }

    private static Response aroundCall(Interceptor.Chain chain) throws IOException {
        SingleAttempt attempt = new SingleAttempt();
        try {
            return chain.proceed(chain.request()
                    .newBuilder()
                    .tag(SingleAttempt.class, attempt)
                    .build());
        } catch (IOException e) {
            throw attempt.sent ? e : new NotSentException(e);
        }
    }

    // Even with retries off, OkHttp repeats a request after a 503 that says "Retry-After: 0".
    private static Response onceConnected(Interceptor.Chain chain) throws IOException {
        SingleAttempt attempt = requireNonNull(chain.request().tag(SingleAttempt.class));
        if (attempt.sent) {
            throw new IOException("the server asked for the request again");
        }
        attempt.sent = true;
        return chain.proceed(chain.request());
    }

    static final class NotSentException extends IOException {
        private static final long serialVersionUID = 1L;

        NotSentException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }
}
