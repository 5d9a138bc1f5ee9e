package dev.laneway.gateway.protocol;

import dev.laneway.core.message.StoredFile;

/** The protocol's {@code <file>}. */
record FileJson(String fileId, String fileName, String mimeType, long size) {
    static FileJson of(StoredFile file) {
        return new FileJson(file.id(), file.name(), file.mediaType(), file.size());
    }
}
