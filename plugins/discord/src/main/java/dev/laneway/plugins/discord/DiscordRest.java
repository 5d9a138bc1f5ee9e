package dev.laneway.plugins.discord;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Function;
import net.dv8tion.jda.api.requests.RestConfig;
import net.dv8tion.jda.api.requests.Route.CompiledRoute;
import net.dv8tion.jda.api.utils.data.DataArray;
import net.dv8tion.jda.api.utils.data.DataObject;
import net.dv8tion.jda.internal.utils.JDALogger;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Calls to Discord's REST API, on JDA's routes but past its request queue. That queue repeats requests by itself and
 * keeps them through a rate limit of any length, while the outbox must know what became of each try; and JDA can
 * address only the channels in its cache, which after a restart holds no direct chat and no archived thread.
 */
final class DiscordRest implements AutoCloseable {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final MediaType BYTES = MediaType.get("application/octet-stream");
    private static final Duration TIMEOUT = Duration.ofSeconds(25);
    private static final Duration TRANSFER_LIMIT = ChannelAdapter.TIME_LIMIT.minusSeconds(7);

    static {
        // JDA looks for the logging back end through the plugin's class loader, which cannot see it, and would print
        // to standard error instead. This is the first class of the plugin that uses JDA.
        JDALogger.setFallbackLoggerEnabled(false);
    }

    private final DiscordSettings settings;
    private final RateLimits limits = new RateLimits();
    private final OkHttpClient http = OkHttpNetwork.builder(Network.current())
            .retryOnConnectionFailure(false)
            .readTimeout(TIMEOUT)
            .callTimeout(TIMEOUT)
            .addNetworkInterceptor(DiscordRest::onceConnected)
            .build();
    private final OkHttpClient transfers = http.newBuilder()
            .readTimeout(TRANSFER_LIMIT)
            .callTimeout(TRANSFER_LIMIT)
            .build();

    DiscordRest(DiscordSettings settings) {
        this.settings = settings;
    }

    /** The client, for JDA to share its connections. */
    OkHttpClient http() {
        return http;
    }

    /** @param reader takes what is needed from the answer. If that is not there, the call counts as not answered. */
    <T> T object(CompiledRoute route, String json, Function<DataObject, T> reader)
            throws RestException, InterruptedException {
        return parse(call(route, json), body -> reader.apply(DataObject.fromJson(body)));
    }

    /** As {@link #object}. */
    <T> T array(CompiledRoute route, Function<DataArray, T> reader) throws RestException, InterruptedException {
        return parse(call(route, ""), body -> reader.apply(DataArray.fromJson(body)));
    }

    /**
     * Makes one request, and returns the body of its answer.
     *
     * @param json empty for no body
     */
    String call(CompiledRoute route, String json) throws RestException, InterruptedException {
        boolean hasBody = !json.isEmpty() || route.getMethod().requiresRequestBody();
        return call(http, route, hasBody ? RequestBody.create(json, JSON) : null);
    }

    /** As {@link #object}. */
    <T> T upload(CompiledRoute route, String json, String name, byte[] content, Function<DataObject, T> reader)
            throws RestException, InterruptedException {
        RequestBody form = new MultipartBody.Builder()
                .setType(MultipartBody.FORM)
                .addFormDataPart("payload_json", null, RequestBody.create(json, JSON))
                .addFormDataPart("files[0]", name, RequestBody.create(content, BYTES))
                .build();
        return parse(call(transfers, route, form), body -> reader.apply(DataObject.fromJson(body)));
    }

    private String call(OkHttpClient client, CompiledRoute route, @Nullable RequestBody content)
            throws RestException, InterruptedException {
        limits.awaitTurn(route);
        Attempt attempt = new Attempt();
        Request request = new Request.Builder()
                .url(route.toHttpUrl(settings.apiUrl()))
                .method(route.getMethod().name(), content)
                .header("Authorization", "Bot " + settings.token())
                .header("User-Agent", RestConfig.USER_AGENT)
                .tag(Attempt.class, attempt)
                .build();
        try (Response response = client.newCall(request).execute()) {
            limits.noteHeaders(route, response.headers());
            String body = response.body().string();
            if (!response.isSuccessful()) {
                throw refusal(route, response, body);
            }
            return body;
        } catch (RestException e) {
            throw e;
        } catch (IOException e) {
            int status = attempt.sent ? RestException.NO_ANSWER : RestException.NOT_SENT;
            throw new RestException(status, 0, Duration.ZERO, redact(requireNonNullElse(e.getMessage(), e.toString())));
        }
    }

    /** Attachments are on another host, behind a signed address, and get no token. */
    InputStream download(String address) throws IOException {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw DownloadException.gone("The attachment has no web address");
        }
        Response response =
                transfers.newCall(new Request.Builder().url(url).build()).execute();
        if (!response.isSuccessful()) {
            response.close();
            String refusal = "Discord answered " + response.code() + " for the attachment";
            throw response.code() == 404
                    ? DownloadException.gone(refusal)
                    : DownloadException.retryAfter(RateLimits.seconds(response.header("Retry-After")), refusal);
        }
        return response.body().byteStream();
    }

    /** Ends the calls that are under way. */
    @Override
    public void close() {
        http.dispatcher().cancelAll();
        http.connectionPool().evictAll();
    }

    private RestException refusal(CompiledRoute route, Response response, String body) {
        try {
            return parse(body, json -> refusal(route, response, DataObject.fromJson(json)));
        } catch (RestException fromAProxy) {
            return refusal(route, response, DataObject.empty());
        }
    }

    private RestException refusal(CompiledRoute route, Response response, DataObject error) {
        int code = error.getInt("code", 0);
        Duration retryAfter = RateLimits.seconds(error.getString("retry_after", response.header("Retry-After")));
        if (response.code() == 429) {
            // Without Discord's JSON the limit is that of the network in front of it, which covers every route.
            limits.noteRefusal(route, error.getBoolean("global", true), retryAfter);
        }
        String description = redact(error.getString("message", "no reason given"));
        return new RestException(response.code(), code, retryAfter, description);
    }

    private String redact(String text) {
        return text.replace(settings.token(), "<secret>");
    }

    private static <T> T parse(String body, Function<String, T> parser) throws RestException {
        try {
            return parser.apply(body);
        } catch (RuntimeException malformed) {
            // The library checks little, so a missing or odd value may throw anything.
            throw new RestException(RestException.NO_ANSWER, 0, Duration.ZERO, "what came back is not the API's JSON");
        }
    }

    // Even with retries off, OkHttp repeats a request after a redirect or a 503 that says "Retry-After: 0".
    private static Response onceConnected(Interceptor.Chain chain) throws IOException {
        Attempt attempt = chain.request().tag(Attempt.class);
        if (attempt != null) {
            if (attempt.sent) {
                throw new IOException("the server asked for the request again");
            }
            attempt.sent = true;
        }
        return chain.proceed(chain.request());
    }

    private static final class Attempt {
        private boolean sent;
    }
}
