package dev.laneway.plugins.llm.media;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Iterator;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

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
        Header header = Header.of(bytes);
        if (ACCEPTED_TYPES.contains(header.mediaType) && bytes.length <= MOST_BYTES && header.side <= LONGEST_SIDE) {
            return new Picture(header.mediaType, Base64.getEncoder().encodeToString(bytes));
        }
        return Converter.convert(ConverterMain.IMAGE, bytes).pictures().getFirst();
    }

    /** Leaves out the content. */
    @Override
    public String toString() {
        return mediaType;
    }

    private record Header(String mediaType, int side) {
        static Header of(byte[] bytes) throws IOException {
            if (new String(bytes, 0, Math.min(bytes.length, 12), StandardCharsets.ISO_8859_1)
                    .matches("(?s)RIFF....WEBP")) {
                return new Header("image/webp", 0);
            }
            try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
                Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
                if (!readers.hasNext()) {
                    throw new IOException("it is no image, or of a kind that cannot be decoded here");
                }
                ImageReader reader = readers.next();
                reader.setInput(input, true, true);
                return new Header(reader.getOriginatingProvider().getMIMETypes()[0], longestSide(reader));
            }
        }

        /** Zero if this reader cannot tell. A provider's may be more forgiving. */
        private static int longestSide(ImageReader reader) {
            try {
                return Math.max(reader.getWidth(0), reader.getHeight(0));
            } catch (IOException | RuntimeException damaged) {
                return 0;
            } finally {
                reader.dispose();
            }
        }
    }
}
