package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.pengrad.telegrambot.model.Audio;
import com.pengrad.telegrambot.model.Document;
import com.pengrad.telegrambot.model.ExternalReplyInfo;
import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.PhotoSize;
import com.pengrad.telegrambot.model.Video;
import com.pengrad.telegrambot.model.VideoNote;
import com.pengrad.telegrambot.model.Voice;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a message holds besides its text: at most one file, or something that is no file. */
final class Media {
    private static final List<Kind> UNSUPPORTED = List.of(
            new Kind("animations", Message::animation),
            new Kind("stickers", Message::sticker),
            new Kind("locations", Message::location),
            new Kind("contacts", Message::contact),
            new Kind("polls", Message::poll),
            new Kind("checklists", Message::checklist),
            new Kind("dice", Message::dice),
            new Kind("games", Message::game),
            new Kind("stories", Message::story),
            new Kind("paid media", Message::paidMedia),
            new Kind("rich messages", Message::richMessage));

    private Media() {}

    static void addTo(InboundMessage.Builder builder, Message message, BotApi api) {
        Optional<Kind> unsupported = UNSUPPORTED.stream()
                .filter(kind -> kind.content().apply(message) != null)
                .findFirst();
        if (unsupported.isPresent()) {
            builder.unsupported(unsupported.get().name());
        } else {
            file(message)
                    .ifPresent(file -> builder.file(file.name(), file.mediaType(), file.size(), file.content(api)));
        }
    }

    /** The file of a quoted message, if Telegram would serve it. */
    static List<Attachment> of(Message message, BotApi api) {
        return attachments(file(message), api);
    }

    static List<Attachment> of(ExternalReplyInfo message, BotApi api) {
        return attachments(
                first(
                        message.photo(),
                        message.document(),
                        message.voice(),
                        message.audio(),
                        message.video(),
                        message.videoNote()),
                api);
    }

    private static List<Attachment> attachments(Optional<File> found, BotApi api) {
        return found.filter(file -> file.size() <= Attachment.MAX_BYTES).stream()
                .map(file -> Attachment.of(file.name(), file.mediaType(), file.content(api)))
                .toList();
    }

    private static Optional<File> file(Message message) {
        return first(
                message.photo(),
                message.document(),
                message.voice(),
                message.audio(),
                message.video(),
                message.videoNote());
    }

    private static Optional<File> first(@Nullable Object... candidates) {
        return Stream.of(candidates).filter(Objects::nonNull).findFirst().map(Media::describe);
    }

    private static File describe(Object media) {
        return switch (media) {
            case PhotoSize[] sizes -> {
                PhotoSize largest = Collections.max(List.of(sizes), Comparator.comparing(PhotoSize::width));
                yield File.of(largest.fileId(), "photo.jpg", "image/jpeg", largest.fileSize());
            }
            case Document file -> File.of(file.fileId(), file.fileName(), file.mimeType(), file.fileSize());
            case Audio file ->
                File.of(requireNonNull(file.fileId()), file.fileName(), file.mimeType(), file.fileSize());
            case Video file -> File.of(file.fileId(), file.fileName(), file.mimeType(), file.fileSize());
            case Voice note ->
                File.of(note.fileId(), "voice.ogg", requireNonNullElse(note.mimeType(), "audio/ogg"), note.fileSize());
            case VideoNote note -> File.of(note.fileId(), "video.mp4", "video/mp4", note.fileSize());
            default -> throw new IllegalArgumentException("No kind of file: " + media.getClass());
        };
    }

    private record File(String id, String name, String mediaType, long size) {
        static File of(String id, @Nullable String name, @Nullable String mediaType, @Nullable Long size) {
            return new File(
                    id,
                    requireNonNullElse(name, "file"),
                    requireNonNullElse(mediaType, "application/octet-stream"),
                    requireNonNullElse(size, 0L));
        }

        Attachment.Content content(BotApi api) {
            return () -> api.download(id);
        }
    }

    private record Kind(String name, Function<Message, @Nullable Object> content) {}
}
