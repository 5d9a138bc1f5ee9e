package dev.laneway.plugins.llm.media;

import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;

/** Reads a PDF. A page with no text is a scan or a drawing, so the model is shown it instead. */
final class PdfPages {
    private static final int MOST_CHARACTERS = 1_000_000;
    private static final int MOST_PICTURES = 5;

    private PdfPages() {}

    /** Returns the text, which says of each page what became of it, and adds the pictures. */
    static String read(byte[] file, List<byte[]> pictures) throws IOException {
        try (PDDocument document = Loader.loadPDF(file)) {
            PDFTextStripper stripper = new PDFTextStripper();
            StringJoiner text = new StringJoiner("\n");
            int pages = document.getNumberOfPages();
            for (int page = 1; page <= pages; page++) {
                if (text.length() > MOST_CHARACTERS) {
                    text.add("[Pages %d to %d are left out.]".formatted(page, pages));
                    break;
                }
                stripper.setStartPage(page);
                stripper.setEndPage(page);
                String words = stripper.getText(document).strip();
                text.add("[Page %d of %d]".formatted(page, pages));
                if (!words.isEmpty()) {
                    text.add(words.substring(0, Math.min(words.length(), MOST_CHARACTERS)));
                } else if (pictures.size() < MOST_PICTURES) {
                    pictures.add(picture(document, page - 1));
                    text.add(
                            "[This page has no text, so it is attached as an image. If you see none, you cannot read it.]");
                } else {
                    text.add("[This page has no text, and you cannot read it.]");
                }
            }
            return text.setEmptyValue("[It has no pages.]").toString();
        }
    }

    private static byte[] picture(PDDocument document, int index) throws IOException {
        PDRectangle size = document.getPage(index).getCropBox();
        PDFRenderer renderer = new PDFRenderer(document);
        renderer.setSubsamplingAllowed(true);
        return Jpegs.of(renderer.renderImage(
                index, Jpegs.LONGEST_SIDE / Math.max(size.getWidth(), size.getHeight()), ImageType.RGB));
    }
}
