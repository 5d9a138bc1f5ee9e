package dev.laneway.gateway.home;

import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The admin's token that a home keeps, for a configuration that names none. */
public final class AdminToken {
    private static final String FILE = "admin-token";

    private AdminToken() {}

    public static Path fileIn(Path home) {
        return home.resolve(FILE);
    }

    public static Optional<String> keptIn(Path home) {
        try {
            return Files.exists(fileIn(home))
                    ? Optional.of(Files.readString(fileIn(home)).strip()).filter(kept -> !kept.isEmpty())
                    : Optional.empty();
        } catch (IOException e) {
            throw new SetupException("Cannot read the admin's token in " + fileIn(home) + ": " + e, e);
        }
    }

    public static String makeIn(Path home) {
        String token = fresh();
        keep(home, token);
        return token;
    }

    static void keep(Path home, String token) {
        try {
            // A temporary file is its owner's alone from the moment that it exists.
            Path draft = Files.createTempFile(home, FILE, null);
            Files.writeString(draft, token + "\n", StandardOpenOption.SYNC);
            Files.move(draft, fileIn(home), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new SetupException("Cannot keep the admin's token in " + fileIn(home) + ": " + e, e);
        }
    }

    public static String fresh() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
