package dev.laneway.plugins.llm.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MediaTest {
    @Test
    void aPhotoThatIsScaledStaysUprightAndATransparentImageGetsAWhiteGround() throws Exception {
        byte[] lying = encode(new BufferedImage(9000, 90, BufferedImage.TYPE_INT_RGB), "jpg");
        BufferedImage photo = decode(Picture.of(withOrientation(lying, 6)));
        assertThat(List.of(photo.getWidth(), photo.getHeight())).containsExactly(20, 2000);

        BufferedImage drawing =
                decode(Picture.of(encode(new BufferedImage(9000, 90, BufferedImage.TYPE_INT_ARGB), "png")));
        assertThat(new Color(drawing.getRGB(0, 0))).isEqualTo(Color.WHITE);
    }

    @Test
    void anImageIsLeftAsItIsUpToTheLimitsOnItsSideAndItsBytes() throws Exception {
        assertThat(Picture.of(png(1, 8000)).mediaType()).isEqualTo("image/png");
        assertThat(decode(Picture.of(png(1, 8001))).getHeight()).isEqualTo(2000);

        assertThat(Picture.of(Arrays.copyOf(png(1, 1), 3_750_000)).base64()).hasSize(5_000_000);
        assertThat(Picture.of(Arrays.copyOf(png(1, 1), 3_750_001)).mediaType()).isEqualTo("image/jpeg");
    }

    @Test
    void aTypeThatNoProviderTakesIsConverted() throws Exception {
        Picture picture = Picture.of(encode(new BufferedImage(30, 20, BufferedImage.TYPE_INT_RGB), "bmp"));

        assertThat(picture.mediaType()).isEqualTo("image/jpeg");
        assertThat(decode(picture).getWidth()).isEqualTo(30);
    }

    @Test
    void anImageThatCannotBeDecodedIsRefusedWithTheCause() {
        assertThatThrownBy(() -> Picture.of(new byte[0])).hasMessage("it is empty");
        assertThatThrownBy(() -> Picture.of(new byte[] {1, 2})).hasMessageContaining("cannot be decoded");
    }

    @Test
    @Tag("e2e")
    void aSmallPdfThatUnpacksToHundredsOfMegabytesCostsOnlyItself() throws Exception {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (PDDocument document = new PDDocument()) {
            COSStream content = document.getDocument().createCOSStream();
            try (OutputStream packed = new DeflaterOutputStream(content.createRawOutputStream())) {
                packed.write('(');
                byte[] megabyte = "a".repeat(1 << 20).getBytes(UTF_8);
                for (int i = 0; i < 400; i++) {
                    packed.write(megabyte);
                }
            }
            content.setItem(COSName.FILTER, COSName.FLATE_DECODE);
            PDPage page = new PDPage();
            page.getCOSObject().setItem(COSName.CONTENTS, content);
            document.addPage(page);
            document.save(file);
        }

        assertThatThrownBy(() -> Converted.fromPdf(file.toByteArray())).hasMessage("it is too large once unpacked");
    }

    /** Puts an Exif segment with one entry, the orientation, after the JFIF segment. */
    private static byte[] withOrientation(byte[] jpeg, int orientation) {
        byte[] exif = HexFormat.of()
                .parseHex("ffe10022" + "457869660000" + "4d4d002a00000008" + "0001" + "0112000300000001"
                        + "%04x0000".formatted(orientation) + "00000000");
        return ByteBuffer.allocate(jpeg.length + exif.length)
                .put(jpeg, 0, 20)
                .put(exif)
                .put(jpeg, 20, jpeg.length - 20)
                .array();
    }

    private static byte[] png(int width, int height) throws IOException {
        return encode(new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB), "png");
    }

    private static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    private static BufferedImage decode(Picture picture) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(picture.base64())));
    }
}
