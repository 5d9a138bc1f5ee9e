package dev.laneway.plugins.llm.fake;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Iterator;
import java.util.Optional;
import java.util.Random;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** What a provider finds in an image's bytes, and real images for tests to send. */
public record Picture(String mediaType, int width, int height) {
    /** A small PNG, which is the same for the same seed. */
    public static byte[] png(int seed) {
        return noise("png", 8, 8, seed);
    }

    /** An image of random pixels, which does not compress. */
    public static byte[] noise(String format, int width, int height, int seed) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                width,
                height,
                new Random(seed).ints((long) width * height).toArray(),
                0,
                width);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The data URL under which {@link ModelRequest#images()} lists a PNG. */
    public static String url(byte[] png) {
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
    }

    /** Reads Base64 or a data URL. It is empty unless that holds a PNG, JPEG, GIF or WebP, as all providers demand. */
    public static Optional<Picture> read(String encoded) {
        String data = encoded.substring(encoded.indexOf(',') + 1);
        String type = typeOf(data);
        if (type.equals("image/webp")) {
            // The JDK cannot read this format, so its size is not checked.
            return Optional.of(new Picture(type, 1, 1));
        }
        Iterator<ImageReader> readers = ImageIO.getImageReadersByMIMEType(type);
        if (!readers.hasNext()) {
            return Optional.empty();
        }
        try (ImageInputStream in = new MemoryCacheImageInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(data)))) {
            ImageReader reader = readers.next();
            reader.setInput(in);
            return Optional.of(new Picture(type, reader.getWidth(0), reader.getHeight(0)));
        } catch (IOException | IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    /** Goes by the first bytes of each format, as they read in Base64. */
    static String typeOf(String base64) {
        return switch (base64.substring(0, Math.min(4, base64.length()))) {
            case "iVBO" -> "image/png";
            case "/9j/" -> "image/jpeg";
            case "R0lG" -> "image/gif";
            case "UklG" -> "image/webp";
            default -> "application/octet-stream";
        };
    }
}
