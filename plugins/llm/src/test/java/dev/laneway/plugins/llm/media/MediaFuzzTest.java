package dev.laneway.plugins.llm.media;

import static dev.laneway.plugins.llm.fake.Picture.noise;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.laneway.fuzz.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.junit.jupiter.api.Test;

/** Each conversion starts a JVM, so a normal build tries few. */
class MediaFuzzTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<byte[]> IMAGES = Stream.of("png", "jpg", "gif", "bmp", "tiff")
            .map(format -> noise(format, 2, 2, 1))
            .toList();

    /** This part runs in the gateway's own heap. */
    @Test
    void aHeaderIsReadInLittleMemory() throws Exception {
        assertThat(Fuzz.run(5000, mutator -> mutator.bytes(mutator.pick(IMAGES)), image -> {
                    long before = THREADS.getCurrentThreadAllocatedBytes();
                    try {
                        return ImageHeader.of(image).mediaType();
                    } catch (IOException refusal) {
                        return "refused";
                    } finally {
                        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                                .isLessThan(16 << 20);
                    }
                }))
                .contains("image/png", "image/jpeg", "image/gif", "image/bmp", "image/tiff", "refused");
    }

    @Test
    void anImageIsConvertedOrRefusedWithItsCause() throws Exception {
        assertThat(Fuzz.run(
                        4,
                        mutator -> mutator.bytes(mutator.pick(IMAGES)),
                        image -> outcomeOf(ConverterMain.IMAGE, image)))
                .contains("converted");
    }

    @Test
    void aPdfIsConvertedOrRefusedWithItsCause() throws Exception {
        byte[] sample = pdfWithTextAndAnEmptyPage();

        assertThat(Fuzz.run(2, mutator -> mutator.bytes(sample), pdf -> outcomeOf(ConverterMain.PDF, pdf)))
                .contains("converted");
    }

    private static String outcomeOf(String kind, byte[] file) throws InterruptedException {
        try {
            Converted converted = Converter.convert(kind, file);
            assertThat(converted.text() + converted.pictures()).isNotEqualTo("[]");
            assertThat(converted.pictures())
                    .allMatch(picture -> dev.laneway.plugins.llm.fake.Picture.read(picture.base64())
                            .isPresent());
            return "converted";
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).matches("it (is damaged|is too large|needs a password).*");
            return "refused";
        }
    }

    private static byte[] pdfWithTextAndAnEmptyPage() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (PDDocument document = new PDDocument()) {
            document.setDocumentId(1L);
            document.addPage(new PDPage());
            document.addPage(new PDPage());
            try (PDPageContentStream content = new PDPageContentStream(
                    document, document.getPage(0), PDPageContentStream.AppendMode.OVERWRITE, false)) {
                content.beginText();
                content.setFont(new PDType1Font(FontName.HELVETICA), 12);
                content.showText("A few words");
                content.endText();
            }
            document.save(file, CompressParameters.NO_COMPRESSION);
        }
        return file.toByteArray();
    }
}
