package dev.laneway.plugins.llm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;

/** PDF files of one page, written by the format's specification and not by the library that reads them. */
final class Pdfs {
    private Pdfs() {}

    static byte[] withText(String text) {
        return page("BT /F1 12 Tf 72 720 Td (" + text + ") Tj ET", "");
    }

    /** A page that holds only an image. */
    static byte[] scan() {
        return page("q 100 0 0 100 72 600 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q", "");
    }

    /** It opens only with a password, which nobody knows. */
    static byte[] encrypted() {
        String hash = "<" + "ab".repeat(32) + ">";
        return page(
                "scrambled",
                "/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O " + hash + " /U " + hash + " >>");
    }

    static byte[] broken() {
        return "%PDF-1.4\nThe download ended here".getBytes(ISO_8859_1);
    }

    private static byte[] page(String content, String trailer) {
        List<String> objects = List.of(
                "<< /Type /Catalog /Pages 2 0 R >>",
                "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
                "<< /Length " + content.length() + " >>\nstream\n" + content + "\nendstream",
                "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>");
        StringBuilder file = new StringBuilder("%PDF-1.4\n");
        StringBuilder index = new StringBuilder("xref\n0 6\n0000000000 65535 f \n");
        for (int i = 0; i < objects.size(); i++) {
            index.append("%010d 00000 n \n".formatted(file.length()));
            file.append(i + 1).append(" 0 obj\n").append(objects.get(i)).append("\nendobj\n");
        }
        String end = "trailer\n<< /Size 6 /Root 1 0 R " + trailer + " >>\nstartxref\n" + file.length() + "\n%%EOF\n";
        return file.append(index).append(end).toString().getBytes(ISO_8859_1);
    }
}
