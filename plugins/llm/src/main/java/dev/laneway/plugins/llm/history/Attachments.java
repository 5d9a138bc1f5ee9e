package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.media.Converted;
import dev.laneway.plugins.llm.media.Picture;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Quoting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Reads files into text and pictures. The text names each file, so that none is passed over in silence. */
final class Attachments {
    /** With the images of the turns before, more would be refused, and would push those out of the store. */
    private static final int MOST_PICTURES = 20;

    private final StringJoiner text = new StringJoiner("\n\n");
    private final List<Picture> pictures = new ArrayList<>();
    private int pdfTokens;

    /** PDFs are cut to the given tokens together, since their senders cannot shorten them. */
    Attachments(int pdfTokens) {
        this.pdfTokens = pdfTokens;
    }

    void addText(String passage) {
        if (!passage.isBlank()) {
            text.add(passage);
        }
    }

    void addAll(List<Attachment> attachments) throws InterruptedException {
        for (Attachment attachment : attachments) {
            String opening = "[Attached: " + attachment;
            byte[] bytes;
            try {
                bytes = attachment.bytes();
            } catch (IOException e) {
                text.add(opening + ". It could not be read.]");
                continue;
            }
            try {
                text.add(opening + read(Attachment.of(attachment.name(), attachment.mediaType(), bytes), bytes));
            } catch (IOException e) {
                text.add(opening + ". You cannot read it: " + e.getMessage() + ".]");
            }
        }
    }

    String text() {
        return text.setEmptyValue("[An empty message.]").toString();
    }

    int pictureCount() {
        return pictures.size();
    }

    List<Entry.Image> storeIn(Images images) {
        return pictures.stream().map(images::add).toList();
    }

    private String read(Attachment attachment, byte[] bytes) throws IOException, InterruptedException {
        String type = attachment.mediaType().replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
        if (type.equals("application/pdf")) {
            return readPdf(bytes);
        }
        Optional<String> content = attachment.text();
        if (content.isPresent()) {
            return "]\n" + Quoting.of(content.get()) + "\n[End of the file.]";
        }
        if (!type.startsWith("image/")) {
            return ". Files of this type cannot be shown to you.]";
        }
        if (pictures.size() >= MOST_PICTURES) {
            throw new IOException("only " + MOST_PICTURES + " images are shown at once");
        }
        pictures.add(Picture.of(bytes));
        return "]";
    }

    private String readPdf(byte[] bytes) throws IOException, InterruptedException {
        Converted pdf = Converted.fromPdf(bytes);
        String pages = Tokens.clip(pdf.text(), Math.max(0, pdfTokens));
        pdfTokens -= Tokens.estimate(pages);
        int shown = Math.clamp(
                pdfTokens / Entry.IMAGE_TOKENS,
                0,
                Math.clamp(MOST_PICTURES - pictures.size(), 0, pdf.pictures().size()));
        pictures.addAll(pdf.pictures().subList(0, shown));
        pdfTokens -= shown * Entry.IMAGE_TOKENS;
        return ". Its text follows, without the figures on its pages.]\n" + Quoting.of(pages) + "\n[End of the file.]";
    }
}
