package dev.laneway.plugins.llm.media;

import java.io.IOException;
import java.util.Base64;
import java.util.Set;

/** An image of a type and size that providers take. */
public record Picture(String mediaType, String base64) {
    /** 5 MB in Base64, which is the least that a provider allows. */
    static final int MOST_BYTES = 3_750_000;

    private static final int LONGEST_SIDE = 8000;
    private static final Set<String> ACCEPTED_TYPES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

    /**
     * The image as it is if providers take it, and otherwise a smaller JPEG. Its bytes decide its type, since a provider
     * refuses one that they contradict.
     *
     * @throws IOException with a cause that the model may read
     */
    public static Picture of(byte[] bytes) throws IOException, InterruptedException {
        if (bytes.length == 0) {
            throw new IOException("it is empty");
        }
        ImageHeader header = ImageHeader.of(bytes);
        if (ACCEPTED_TYPES.contains(header.mediaType())
                && bytes.length <= MOST_BYTES
                && header.side() <= LONGEST_SIDE) {
            return new Picture(header.mediaType(), Base64.getEncoder().encodeToString(bytes));
        }
        return Converter.convert(ConverterMain.IMAGE, bytes).pictures().getFirst();
    }

    /** Leaves out the content. */
    @Override
    public String toString() {
        return mediaType;
    }
}
