package dev.laneway.gateway.terminal;

import static java.util.Objects.requireNonNull;

import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Saves the files that the agent sends. A model chose their names, so none goes into the working directory, where a name
 * alone can make a program run it. Each has a directory of its own, so none replaces another and none is fetched twice.
 */
final class Downloads {
    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{M}\\p{N}._-]++");

    /** What would hide a file, pass for an option, or name a device on Windows. */
    private static final Pattern UNSAFE_START = Pattern.compile("(?i)[.-]|(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)|$");

    /** In code points. Even at four bytes each, it is within what file systems allow. */
    private static final int NAME_LENGTH = 60;

    private static final int ID_LENGTH = 8;

    private final Path directory;
    private final String session;
    private final View view;
    private final Set<String> known = new HashSet<>();

    Downloads(Path directory, String session, View view) {
        this.directory = directory;
        this.session = session;
        this.view = view;
    }

    static Path in(Path home) {
        return home.toAbsolutePath().resolve("downloads");
    }

    /** The file is too far in the past to be shown. */
    void passOver(JsonNode file) {
        known.add(file.path("fileId").asString(""));
    }

    /** Blocks. A file that a lost connection cuts is saved when the history next lists it. */
    void save(JsonNode file, GatewayClient client) {
        String id = file.path("fileId").asString("");
        String name = file.path("fileName").asString("");
        if (!known.add(id)) {
            return;
        }
        Path target = directory
                .resolve(safeName(id.substring(0, Math.min(ID_LENGTH, id.length()))))
                .resolve(safeName(name));
        try {
            if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                fetch(id, target, client);
            }
            view.fileSaved(target);
        } catch (GatewayException e) {
            if (e.kind() == GatewayException.Kind.DISCONNECTED) {
                known.remove(id);
            } else {
                view.fileNotSaved(name, String.valueOf(e.getMessage()));
            }
        } catch (IOException e) {
            view.fileNotSaved(name, e.toString());
        }
    }

    private void fetch(String id, Path target, GatewayClient client) throws IOException {
        Path partial = Files.createTempFile(Files.createDirectories(directory), ".", ".partial");
        try {
            try (OutputStream out = Files.newOutputStream(partial)) {
                long offset = 0;
                JsonNode piece;
                do {
                    piece = client.call("files.get", Map.of("sessionKey", session, "fileId", id, "offset", offset));
                    byte[] bytes =
                            Base64.getDecoder().decode(piece.path("content").asString(""));
                    offset += bytes.length;
                    if (offset > Attachment.MAX_BYTES) {
                        throw new IOException("It is over 20 MiB");
                    }
                    out.write(bytes);
                } while (piece.has("nextOffset"));
            }
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.move(partial, target);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** A long name keeps its end, which says what kind of file it is. */
    static String safeName(String name) {
        CharsetEncoder system =
                Charset.forName(System.getProperty("native.encoding")).newEncoder();
        List<String> kept = UNSAFE.matcher(name)
                .replaceAll("_")
                .codePoints()
                .mapToObj(Character::toString)
                .map(character -> system.canEncode(character) ? character : "_")
                .toList();
        String safe = String.join("", kept.subList(Math.max(0, kept.size() - NAME_LENGTH), kept.size()));
        return UNSAFE_START.matcher(safe).lookingAt() ? "_" + safe : safe;
    }
}
