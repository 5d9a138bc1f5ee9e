package dev.laneway.core.internal.extension;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads the files that a plugin has made while its call lasts, since opening one runs its code, which may throw or block. */
final class PluginFiles {
    private PluginFiles() {}

    /**
     * The same files, with those in memory that are not the engine's own.
     *
     * @throws BrokenRule if those are too large together
     */
    static List<Attachment> read(List<Attachment> files, List<Attachment> own) throws IOException, BrokenRule {
        List<Attachment> safe = new ArrayList<>();
        int room = Attachment.MAX_BYTES;
        for (Attachment file : files) {
            if (own.contains(file)) {
                safe.add(file);
                continue;
            }
            try (InputStream in = file.open()) {
                byte[] bytes = in.readNBytes(room + 1);
                room -= bytes.length;
                if (room < 0) {
                    throw new BrokenRule("its files are over the limit of 20 MiB");
                }
                safe.add(Attachment.of(file.name(), file.mediaType(), bytes));
            }
        }
        return safe;
    }
}
