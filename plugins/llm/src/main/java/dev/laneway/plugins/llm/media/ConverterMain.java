package dev.laneway.plugins.llm.media;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/**
 * The child's side of {@link Converter}. It reads one file as a line of Base64. It writes a problem, which is empty if
 * there is none, then the text and the JPEGs, each after its length.
 */
final class ConverterMain {
    static final String PDF = "pdf";
    static final String IMAGE = "image";

    private ConverterMain() {}

    public static void main(String[] arguments) throws IOException {
        // In the sandbox, this is the one lasting place for the list of fonts, which takes long to make.
        String cache = System.getenv("XDG_CACHE_HOME");
        if (cache != null && (new File(cache).isDirectory() || new File(cache).mkdirs())) {
            System.setProperty("pdfbox.fontcache", cache);
        }
        byte[] file =
                Base64.getDecoder().decode(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine());
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)))) {
            ImageIO.setUseCache(false);
            List<byte[]> pictures = new ArrayList<>();
            String text = "";
            try {
                if (arguments[0].equals(PDF)) {
                    text = PdfPages.read(file, pictures);
                } else {
                    pictures.add(Jpegs.scaledFrom(file));
                }
            } catch (IOException | RuntimeException | VirtualMachineError | LinkageError failure) {
                out.writeUTF(problem(failure));
                return;
            }
            out.writeUTF("");
            write(out, text.getBytes(UTF_8));
            out.writeInt(pictures.size());
            for (byte[] picture : pictures) {
                write(out, picture);
            }
        }
    }

    private static String problem(Throwable failure) {
        return switch (failure) {
            case InvalidPasswordException unused -> "it needs a password";
            case OutOfMemoryError unused -> "it is too large once unpacked";
            case LinkageError unused -> "this installation of Java lacks a library for it";
            default -> "it is damaged, or of a kind that cannot be decoded here";
        };
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
