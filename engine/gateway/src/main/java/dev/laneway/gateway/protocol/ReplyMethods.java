package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.sdk.Attachment;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods for the files and the questions that runs send. */
final class ReplyMethods {
    /** A file comes in pieces, so that no answer is large and other frames can pass between them. */
    private static final int PIECE_BYTES = 1 << 20;

    private final Laneway laneway;

    ReplyMethods(Laneway laneway) {
        this.laneway = laneway;
    }

    void addTo(Methods methods) {
        methods.blocking("files.get", methods.large(this::piece));
        methods.immediate(
                "questions.dismiss",
                call -> Map.of(
                        "dismissed",
                        laneway.questions()
                                .dismiss(
                                        call.params().text("id"),
                                        call.identity().requester())));
    }

    private Piece piece(Call call) {
        Attachment file = laneway.files()
                .find(call.session("sessionKey"), call.params().text("fileId"))
                .orElseThrow(ReplyMethods::noSuchFile);
        long offset = call.params().optionalNumber("offset").orElse(0L);
        if (offset < 0) {
            throw Refusal.invalid("offset must not be negative.");
        }
        try (InputStream in = file.open()) {
            in.skipNBytes(offset);
            byte[] bytes = in.readNBytes(PIECE_BYTES);
            return new Piece(Base64.getEncoder().encodeToString(bytes), in.read() < 0 ? null : offset + bytes.length);
        } catch (EOFException e) {
            throw Refusal.invalid("offset is past the end of the file.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Refusal noSuchFile() {
        return Refusal.invalid("This session has no such file, or it is no longer kept.");
    }

    private record Piece(String content, @Nullable Long nextOffset) {}
}
