package dev.laneway.plugins.llm.media;

import java.io.IOException;
import java.util.List;

/**
 * What a model can take of a file.
 *
 * @param text may be empty
 */
public record Converted(String text, List<Picture> pictures) {
    /**
     * A PDF's text, page by page, and pictures of its first pages that have none.
     *
     * @throws IOException with a cause that the model may read
     */
    public static Converted fromPdf(byte[] bytes) throws IOException, InterruptedException {
        return Converter.convert(ConverterMain.PDF, bytes);
    }
}
