package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.ConnectionPool;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Response;

/** The connections to Telegram. A call that fails before it has had one throws {@link NotSentException}. */
final class HttpClients implements AutoCloseable {
    private static final Duration TRANSFER_LIMIT = ChannelAdapter.TIME_LIMIT.minusSeconds(5);

    /** For calls that do no harm twice. One that meets a connection which Telegram has closed goes again on another. */
    final OkHttpClient repeatable;

    final OkHttpClient downloads;

    /**
     * For posts, which go out at most once, since Telegram has no idempotency key. Each has a new connection: on a used
     * one, a failure could not tell a connection that was closed while it was idle from an answer that was lost.
     */
    final OkHttpClient once;

    HttpClients(Duration timeout) {
        repeatable = OkHttpNetwork.builder(Network.current())
                // With a connection each, a poll that has gone dead takes no other call with it.
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .readTimeout(TRANSFER_LIMIT)
                .callTimeout(timeout)
                .addInterceptor(HttpClients::aroundCall)
                .addInterceptor(HttpClients::refuseErrorPage)
                .addNetworkInterceptor(HttpClients::onceConnected)
                .build();
        downloads = repeatable.newBuilder().callTimeout(TRANSFER_LIMIT).build();
        once = downloads
                .newBuilder()
                .connectionPool(new ConnectionPool())
                .retryOnConnectionFailure(false)
                .addNetworkInterceptor(HttpClients::useConnectionOnce)
                .build();
    }

    /** Ends the calls that are under way. The three clients share their dispatcher. */
    @Override
    public void close() {
        repeatable.dispatcher().cancelAll();
        repeatable.connectionPool().evictAll();
    }

    private static Response aroundCall(Interceptor.Chain chain) throws IOException {
        AtomicBoolean sent = new AtomicBoolean();
        try {
            return chain.proceed(
                    chain.request().newBuilder().tag(AtomicBoolean.class, sent).build());
        } catch (IOException e) {
            throw sent.get() ? e : new NotSentException(e);
        }
    }

    // The client library reads any answer as the Bot API's JSON, and so would lose the status of a front server's page.
    private static Response refuseErrorPage(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        if (response.code() >= 500 && !response.peekBody(1).string().equals("{")) {
            response.close();
            throw new BotApiException(response.code(), "a server in front of the Bot API failed");
        }
        return response;
    }

    private static Response onceConnected(Interceptor.Chain chain) throws IOException {
        requireNonNull(chain.request().tag(AtomicBoolean.class)).set(true);
        return chain.proceed(chain.request());
    }

    private static Response useConnectionOnce(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(
                chain.request().newBuilder().header("Connection", "close").build());
        // Even with retries off, OkHttp repeats a request after a 503 that says "Retry-After: 0".
        return response.newBuilder().removeHeader("Retry-After").build();
    }

    static final class NotSentException extends IOException {
        private static final long serialVersionUID = 1L;

        NotSentException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }
}
