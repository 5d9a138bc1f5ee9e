package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.pengrad.telegrambot.impl.FileApi;
import com.pengrad.telegrambot.impl.TelegramBotClient;
import com.pengrad.telegrambot.model.ResponseParameters;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.request.BaseRequest;
import com.pengrad.telegrambot.request.GetFile;
import com.pengrad.telegrambot.response.BaseResponse;
import com.pengrad.telegrambot.utility.BotUtils;
import dev.laneway.sdk.channel.DownloadException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls to the Bot API. Every failure leaves here as a {@link BotApiException}, with the token taken out. */
final class BotApi implements AutoCloseable {
    static final int POLL_SECONDS = 25;

    private static final Logger LOG = LoggerFactory.getLogger(BotApi.class);

    private final TelegramSettings settings;
    private final OkHttpClient http = SingleAttempt.client(Duration.ofSeconds(POLL_SECONDS + 10));
    private final TelegramBotClient client;
    private final FileApi files;

    BotApi(TelegramSettings settings) {
        this.settings = settings;
        JsonDeserializer<Update> updates = (json, type, context) -> readUpdate(json);
        Gson gson = BotUtils.GSON
                .newBuilder()
                .registerTypeAdapter(Update.class, updates)
                .create();
        client = new TelegramBotClient(http, gson, settings.apiUrl() + "/bot" + settings.token() + "/");
        files = new FileApi(settings.apiUrl() + "/file/bot", settings.token());
    }

    <T extends BaseRequest<T, R>, R extends BaseResponse> R call(BaseRequest<T, R> request) throws BotApiException {
        R response;
        try {
            response = client.send(request);
        } catch (JsonParseException e) {
            throw new BotApiException(BotApiException.NO_ANSWER, "what came back is not the Bot API's JSON");
        } catch (RuntimeException e) {
            throw failure(requireNonNullElse(e.getCause(), e));
        }
        if (response == null) {
            throw new BotApiException(BotApiException.NO_ANSWER, "what came back is empty");
        }
        if (!response.isOk()) {
            throw refusal(response);
        }
        return response;
    }

    InputStream download(String fileId) throws IOException {
        try {
            return openFile(fileId);
        } catch (BotApiException e) {
            // Not every 400: Telegram also gives it for a file that is "temporarily unavailable".
            throw e.status() == 404 || e.says("too big")
                    ? DownloadException.gone(e.getMessage())
                    : DownloadException.retryAfter(e.retryAfter(), e.getMessage());
        }
    }

    private InputStream openFile(String fileId) throws IOException {
        String path = call(new GetFile(fileId)).file().filePath();
        if (path == null) {
            throw DownloadException.gone("Telegram no longer has the file");
        }
        Response response;
        try {
            response = http.newCall(new Request.Builder()
                            .url(files.getFullFilePath(path))
                            .build())
                    .execute();
        } catch (IOException e) {
            throw failure(e);
        }
        if (!response.isSuccessful()) {
            response.close();
            throw new BotApiException(response.code(), "the file was not served");
        }
        return response.body().byteStream();
    }

    /** Ends the calls that are under way. */
    @Override
    public void close() {
        http.dispatcher().cancelAll();
        http.connectionPool().evictAll();
    }

    private BotApiException failure(Throwable cause) {
        int code =
                cause instanceof SingleAttempt.NotSentException ? BotApiException.NOT_SENT : BotApiException.NO_ANSWER;
        return new BotApiException(code, settings.redact(requireNonNullElse(cause.getMessage(), cause.toString())));
    }

    private BotApiException refusal(BaseResponse response) {
        ResponseParameters parameters = requireNonNullElse(response.parameters(), new ResponseParameters());
        return new BotApiException(
                response.errorCode(),
                settings.redact(requireNonNullElse(response.description(), "no reason given")),
                Duration.ofSeconds(requireNonNullElse(parameters.retryAfter(), 0)),
                parameters.migrateToChatId());
    }

    // One update that cannot be read must not fail its batch. It is reduced to its id, so that it can be confirmed.
    private static Update readUpdate(JsonElement json) {
        try {
            return BotUtils.GSON.fromJson(json, Update.class);
        } catch (RuntimeException e) {
            JsonObject bare = new JsonObject();
            if (json instanceof JsonObject update) {
                bare.add("update_id", update.get("update_id"));
            }
            LOG.warn("Skipped the malformed Telegram update {}: {}", bare.get("update_id"), e.toString());
            return BotUtils.GSON.fromJson(bare, Update.class);
        }
    }
}
