package dev.laneway.examples.voice;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.net.Network;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts what is said in the place of each audio file. */
public final class VoiceNotes implements Filter {
    private static final Logger LOG = LoggerFactory.getLogger(VoiceNotes.class);

    /** The service tells formats apart by the file's name. A sender's own name for it is not safe in a header. */
    private static final Map<String, String> EXTENSIONS = Map.of(
            "audio/ogg", "ogg",
            "audio/mpeg", "mp3",
            "audio/mp4", "m4a",
            "audio/x-m4a", "m4a",
            "audio/wav", "wav",
            "audio/x-wav", "wav",
            "audio/webm", "webm",
            "audio/flac", "flac");

    private final HttpRequest.Builder endpoint;
    private final String model;

    @Inject
    VoiceNotes(@PluginConfig Config config) {
        model = config.getString("model");
        try {
            endpoint = HttpRequest.newBuilder(
                    URI.create(config.getString("baseUrl").replaceAll("/$", "") + "/audio/transcriptions"));
            if (config.hasPath("apiKey")) {
                endpoint.header(
                        "Authorization", "Bearer " + config.getString("apiKey").strip());
            }
        } catch (IllegalArgumentException quotesTheKey) {
            throw new SetupException("plugins.voice-notes needs an http or https baseUrl, and an apiKey on one line.");
        }
    }

    @Override
    public FilterResult onMessage(FilteredMessage message) throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder(message.text());
        List<Attachment> others = new ArrayList<>();
        for (Attachment file : message.attachments()) {
            String type = file.mediaType().replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
            if (!EXTENSIONS.containsKey(type)) {
                others.add(file);
                continue;
            }
            String said = transcribe(file.bytes(), type);
            if (said.isBlank()) {
                return FilterResult.refuse("No speech was found in that voice note.");
            }
            text.append(text.isEmpty() ? "" : "\n\n").append("Voice note: ").append(said.strip());
        }
        return FilterResult.pass(message.withText(text.toString()).withAttachments(others));
    }

    private String transcribe(byte[] audio, String type) throws IOException, InterruptedException {
        String boundary = UUID.randomUUID().toString();
        String head = """
                --%1$s\r
                Content-Disposition: form-data; name="model"\r
                \r
                %2$s\r
                --%1$s\r
                Content-Disposition: form-data; name="file"; filename="voice.%3$s"\r
                Content-Type: %4$s\r
                \r
                """.formatted(boundary, model, EXTENSIONS.get(type), type);
        HttpRequest request = endpoint.copy()
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                // Some local servers lose the body of a request that offers to upgrade to HTTP/2.
                .version(HttpClient.Version.HTTP_1_1)
                .POST(BodyPublishers.concat(
                        BodyPublishers.ofString(head),
                        BodyPublishers.ofByteArray(audio),
                        BodyPublishers.ofString("\r\n--" + boundary + "--\r\n")))
                .build();
        // A filter is never closed, so it keeps no client whose threads would outlive its jar.
        try (HttpClient client = Network.current().httpClient().build()) {
            HttpResponse<String> response = client.send(request, BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                // The engine logs no message of a filter's exception. The body stays out, since it may repeat the key.
                LOG.warn("The transcription service answered {}", response.statusCode());
                throw new IOException("The transcription service answered " + response.statusCode());
            }
            return ConfigFactory.parseString(
                            response.body(), ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON))
                    .getString("text");
        }
    }
}
