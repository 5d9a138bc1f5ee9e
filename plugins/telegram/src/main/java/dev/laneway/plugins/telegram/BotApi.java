package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.pengrad.telegrambot.impl.FileApi;
import com.pengrad.telegrambot.impl.TelegramBotClient;
import com.pengrad.telegrambot.model.ResponseParameters;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.model.WebhookInfo;
import com.pengrad.telegrambot.request.AbstractSendRequest;
import com.pengrad.telegrambot.request.BaseRequest;
import com.pengrad.telegrambot.request.GetFile;
import com.pengrad.telegrambot.request.GetMe;
import com.pengrad.telegrambot.request.GetUpdates;
import com.pengrad.telegrambot.request.GetWebhookInfo;
import com.pengrad.telegrambot.response.BaseResponse;
import com.pengrad.telegrambot.utility.BotUtils;
import dev.laneway.sdk.channel.DownloadException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Calls to the Bot API. Every failure leaves here as a {@link BotApiException}, with the token taken out. */
final class BotApi implements AutoCloseable {
    static final int POLL_SECONDS = 25;

    private final TelegramSettings settings;
    private final HttpClients http = new HttpClients(Duration.ofSeconds(POLL_SECONDS + 10));
    private final TelegramBotClient repeatable;
    private final TelegramBotClient once;
    private final FileApi files;

    BotApi(TelegramSettings settings) {
        this.settings = settings;
        String address = settings.apiUrl() + "/bot" + settings.token() + "/";
        JsonDeserializer<Update> unread = (json, type, context) -> new UnreadUpdate(json);
        Gson gson = BotUtils.GSON
                .newBuilder()
                .registerTypeAdapter(Update.class, unread)
                .create();
        repeatable = new TelegramBotClient(http.repeatable, gson, address);
        once = new TelegramBotClient(http.once, gson, address);
        files = new FileApi(settings.apiUrl() + "/file/bot", settings.token());
    }

    /** A request that posts something goes out at most once. */
    <T extends BaseRequest<T, R>, R extends BaseResponse> R call(BaseRequest<T, R> request) throws BotApiException {
        R response;
        try {
            response = (request instanceof AbstractSendRequest ? once : repeatable).send(request);
        } catch (JsonParseException e) {
            throw notTheApi();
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

    User bot() throws BotApiException {
        User bot = required(call(new GetMe()).user());
        required(bot.id());
        required(bot.username());
        return bot;
    }

    WebhookInfo webhookInfo() throws BotApiException {
        return required(call(new GetWebhookInfo()).webhookInfo());
    }

    /** The library's types check nothing, so any part of an answer may be missing. */
    static <T> T required(@Nullable T part) throws BotApiException {
        if (part == null) {
            throw notTheApi();
        }
        return part;
    }

    /** The updates as Telegram sent them, so that one that cannot be read does not fail its batch. */
    List<JsonElement> updates(OptionalInt offset, int waitSeconds) throws BotApiException {
        GetUpdates request =
                new GetUpdates().timeout(waitSeconds).allowedUpdates(UpdateIntake.KINDS.toArray(String[]::new));
        offset.ifPresent(request::offset);
        return required(call(request).updates()).stream()
                .map(update -> update instanceof UnreadUpdate unread ? unread.json : JsonNull.INSTANCE)
                .toList();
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
        String path = required(call(new GetFile(fileId)).file()).filePath();
        if (path == null) {
            throw DownloadException.gone("Telegram no longer has the file");
        }
        Response response;
        try {
            response = http.downloads
                    .newCall(new Request.Builder()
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
        http.close();
    }

    private static BotApiException notTheApi() {
        return new BotApiException(BotApiException.NO_ANSWER, "what came back is not the Bot API's JSON");
    }

    private BotApiException failure(Throwable cause) {
        if (cause instanceof BotApiException answered) {
            return answered;
        }
        int code = cause instanceof HttpClients.NotSentException ? BotApiException.NOT_SENT : BotApiException.NO_ANSWER;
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

    private static final class UnreadUpdate extends Update {
        private static final long serialVersionUID = 1L;

        private final transient JsonElement json;

        UnreadUpdate(JsonElement json) {
            this.json = json;
        }
    }
}
