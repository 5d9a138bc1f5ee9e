package dev.laneway.plugins.codex;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Quoting;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Messages that go to Codex in one request, which echoes the client id once it has recorded them. */
record Delivery(String clientId, List<TurnMessage> messages) {
    private static final String REMINDER = "The turn for the latest message above was cut before its answer was"
            + " delivered. Answer that message now.";

    /** The parameters that {@code turn/start} and {@code turn/steer} share. Reads the attachments. */
    Map<String, Object> parameters(Path temporaryDirectory) throws IOException {
        List<Map<String, String>> input = new ArrayList<>();
        for (TurnMessage message : messages) {
            if (!message.prompt().isBlank() || message.attachments().isEmpty()) {
                input.add(text(message.prompt()));
            }
            for (Attachment attachment : message.attachments()) {
                input.add(inputOf(attachment, temporaryDirectory));
            }
        }
        // A turn needs input even if the thread already has all of its messages.
        if (input.isEmpty()) {
            input.add(text(REMINDER));
        }
        return new HashMap<>(Map.of("clientUserMessageId", clientId, "input", input));
    }

    static String dataUrl(Attachment image) throws IOException {
        return "data:" + image.mediaType() + ";base64," + Base64.getEncoder().encodeToString(image.bytes());
    }

    private static Map<String, String> inputOf(Attachment attachment, Path temporaryDirectory) throws IOException {
        try {
            if (attachment.isImage()) {
                return Map.of("type", "image", "url", dataUrl(attachment));
            }
            Optional<String> content = attachment.text();
            return text(
                    content.isPresent()
                            ? "Attached file " + attachment + ":\n" + Quoting.of(content.get())
                            : "The attached file " + attachment + " cannot be shown to you. Commands can read it at "
                                    + copy(attachment, temporaryDirectory));
        } catch (IOException e) {
            throw new IOException("an attachment could not be read", e);
        }
    }

    /** Codex takes no files but images. The name is new, so no link that a command has left is followed. */
    static Path copy(Attachment attachment, Path directory) throws IOException {
        String ending = attachment.name().replaceFirst("(?s)^.*?(\\.[a-zA-Z0-9]{1,8})?\\z", "$1");
        Path file = directory.resolve(UUID.randomUUID() + ending);
        try (InputStream content = attachment.open();
                OutputStream copy = Channels.newOutputStream(create(directory, file))) {
            content.transferTo(copy);
        }
        return file;
    }

    /** What runs outside Codex's own sandbox can swap the directory for a link, such as one to the gateway's plugins. */
    private static ByteChannel create(Path directory, Path file) throws IOException {
        try (DirectoryStream<Path> above = Files.newDirectoryStream(directory.resolveSibling(""))) {
            if (!(above instanceof SecureDirectoryStream<Path> secure)) {
                return Files.newByteChannel(file, CREATE_NEW, WRITE);
            }
            try (SecureDirectoryStream<Path> opened =
                    secure.newDirectoryStream(directory.getFileName(), NOFOLLOW_LINKS)) {
                return opened.newByteChannel(file.getFileName(), Set.of(CREATE_NEW, WRITE));
            }
        }
    }

    private static Map<String, String> text(String text) {
        return Map.of("type", "text", "text", text);
    }
}
