package dev.laneway.plugins.llm.media;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** What an image's first bytes say of it. */
record ImageHeader(String mediaType, int side) {
    static ImageHeader of(byte[] bytes) throws IOException {
        if (new String(bytes, 0, Math.min(bytes.length, 12), StandardCharsets.ISO_8859_1).matches("(?s)RIFF....WEBP")) {
            return new ImageHeader("image/webp", 0);
        }
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            if (!readers.hasNext()) {
                throw new IOException("it is no image, or of a kind that cannot be decoded here");
            }
            ImageReader reader = readers.next();
            reader.setInput(input, true, true);
            return new ImageHeader(reader.getOriginatingProvider().getMIMETypes()[0], longestSide(reader));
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
