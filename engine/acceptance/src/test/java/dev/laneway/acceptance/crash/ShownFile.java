package dev.laneway.acceptance.crash;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** A file of the bot's, as a chat shows it or a client has fetched it. */
record ShownFile(String title, ByteBuffer content) {
    private static final String MARK = "(possible repeat) ";

    static ShownFile of(Attachment file) {
        try {
            return new ShownFile(file.name(), ByteBuffer.wrap(file.bytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return title.replace(MARK, "");
    }

    boolean markedAsRepeat() {
        return title.startsWith(MARK);
    }
}
