package dev.laneway.plugins.llm.media;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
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
    public static Picture of(byte[] bytes, String declaredType) throws IOException, InterruptedException {
        if (bytes.length == 0) {
            throw new IOException("it is empty");
        }
        Header header = Header.of(bytes).orElse(new Header(declaredType, 0));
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
        static Optional<Header> of(byte[] bytes) {
            if (new String(bytes, 0, Math.min(bytes.length, 12), StandardCharsets.ISO_8859_1)
                    .matches("(?s)RIFF....WEBP")) {
                return Optional.of(new Header("image/webp", 0));
            }
            try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
                ImageReader reader = ImageIO.getImageReaders(input).next();
                try {
                    reader.setInput(input, true, true);
                    return Optional.of(new Header(
                            reader.getOriginatingProvider().getMIMETypes()[0],
                            Math.max(reader.getWidth(0), reader.getHeight(0))));
                } finally {
                    reader.dispose();
                }
            } catch (IOException | RuntimeException unknown) {
                return Optional.empty();
            }
        }
    }
}
