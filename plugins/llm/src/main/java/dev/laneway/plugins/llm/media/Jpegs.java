package dev.laneway.plugins.llm.media;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.filters.Canvas;
import net.coobird.thumbnailator.geometry.Positions;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.ExifUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/** Makes JPEGs of about the size to which providers scale an image anyway. */
final class Jpegs {
    static final int LONGEST_SIDE = 2000;

    private Jpegs() {}

    static byte[] scaledFrom(byte[] file) throws IOException {
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            ImageReader reader = ImageIO.getImageReaders(input).next();
            reader.setInput(input);
            // Skipping pixels while decoding keeps the memory the same, however large the image is.
            int step = Math.max(1, Math.max(reader.getWidth(0), reader.getHeight(0)) / (2 * LONGEST_SIDE));
            ImageReadParam sampling = reader.getDefaultReadParam();
            sampling.setSourceSubsampling(step, step, 0, 0);
            Orientation turned =
                    reader.getFormatName().equalsIgnoreCase("jpeg") ? ExifUtils.getExifOrientation(reader, 0) : null;
            BufferedImage image = reader.read(0, sampling);
            // A camera stores a photo as its sensor lay, with a note that the new file would not have.
            return of(
                    turned == null
                            ? image
                            : ExifFilterUtils.getFilterForOrientation(turned).apply(image));
        }
    }

    static byte[] of(BufferedImage image) throws IOException {
        // A JPEG has no transparency, and would show black there.
        BufferedImage opaque =
                new Canvas(image.getWidth(), image.getHeight(), Positions.CENTER, Color.WHITE).apply(image);
        int side = Math.min(LONGEST_SIDE, Math.max(image.getWidth(), image.getHeight()));
        while (true) {
            ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
            Thumbnails.of(opaque)
                    .size(side, side)
                    .imageType(BufferedImage.TYPE_INT_RGB)
                    .outputFormat("jpg")
                    .outputQuality(0.85)
                    .toOutputStream(jpeg);
            if (jpeg.size() <= Picture.MOST_BYTES) {
                return jpeg.toByteArray();
            }
            side = side * 3 / 4;
        }
    }
}
